//! Turns the bytes of a file, as editors and spreadsheets save them, into clean text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why some bytes are not text. Each message ends with its remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("this is a word-processor, spreadsheet or archive file; save it as plain text or CSV")]
    Document,
    #[error("this is not text, or its encoding is damaged; save it as plain text in UTF-8")]
    Binary,
}

/// Reads UTF-8, UTF-16 or a Windows code page, with or without a byte-order mark. Every line ends in `\n` alone.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    const DOCUMENTS: [&[u8]; 5] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x1f\x8b"];
    if DOCUMENTS.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(DecodeError::Document);
    }
    let text = match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf_16(bytes)?, 0))) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]),
        None => Some(decode_lines(bytes)),
    };
    text.filter(|text| !text.contains('\0')).map(|text| tidy(&text)).ok_or(DecodeError::Binary)
}

/// A file that two editors have saved may have lines in each encoding.
fn decode_lines(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let older: Vec<u8> = lines.clone().filter(|line| str::from_utf8(line).is_err()).flatten().copied().collect();
    let page = code_page(&older);
    lines
        .map(|line| str::from_utf8(line).map_or_else(|_| page.decode_without_bom_handling(line).0, Cow::from))
        .collect::<String>()
        .into()
}

/// A few accents are too little to guess from, so text is Western unless it has a word that no Western language could.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    const MOST_ACCENTS_IN_A_ROW: usize = 4;
    let western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let mut runs = western.split(|letter: char| letter.is_ascii() || !letter.is_alphabetic());
    if runs.all(|run| run.chars().count() <= MOST_ACCENTS_IN_A_ROW) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Drops byte-order marks and the DOS end-of-file mark, and makes every line end in `\n` alone.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// In UTF-16, every ASCII character has a zero byte, and always on the same side.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.max(odd) * 8 > bytes.len()).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// A file's bytes: at most one more than `most`, so that the caller can tell a file that is too large.
pub(crate) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "name = \"Liège – 1702\"\nturns = 3\n";

    #[test]
    fn every_encoding_reads_like_the_clean_text() {
        let windows = CLEAN.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let mut saved = vec![marked.clone().into_bytes(), WINDOWS_1252.encode(&windows).0.into_owned()];
        saved.push(CLEAN.replace('\n', "\r").into_bytes());
        for text in [&windows, &marked] {
            saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            saved.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in saved {
            assert_eq!(decode(&bytes).as_deref(), Ok(CLEAN), "{bytes:?}");
        }
    }

    #[test]
    fn one_line_in_windows_1252_garbles_no_other() {
        assert_eq!(decode(&[CLEAN.as_bytes(), b"# caf\xe9"].concat()), Ok(format!("{CLEAN}# café")));
    }

    #[test]
    fn other_alphabets_are_read_in_their_own_code_pages() {
        let names = [
            (encoding_rs::WINDOWS_1251, "Отечественная война"),
            (encoding_rs::WINDOWS_1253, "Πελοποννησιακός πόλεμος"),
            (WINDOWS_1252, "Jäääär ×××××× Þýðing"),
        ];
        for (page, name) in names {
            let text = format!("name = \"{name}\"\n");
            assert_eq!(decode(&page.encode(&text).0), Ok(text));
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        assert_eq!(decode(b"PK\x03\x04 a workbook"), Err(DecodeError::Document));
        assert_eq!(decode(b"\x7fELF\x02\x01\x01\0\0\0\0\0"), Err(DecodeError::Binary));
        assert_eq!(decode(b"\xff\xfea\0b"), Err(DecodeError::Binary));
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }
}
