//! Turns the bytes of a file, as editors and spreadsheets save them, into clean text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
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
    let page = code_page(&older_lines(bytes));
    lines(bytes)
        .map(|line| str::from_utf8(line).map_or_else(|_| page.decode_without_bom_handling(line).0, Cow::from))
        .collect::<String>()
        .into()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| b"\r\n".contains(byte))
}

/// The lines that are not UTF-8.
fn older_lines(bytes: &[u8]) -> Vec<u8> {
    lines(bytes).filter(|line| str::from_utf8(line).is_err()).flatten().copied().collect()
}

/// A few accents are too little to guess from, so text is Western unless it has a word that no Western language could.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    const MOST_ACCENTS_IN_A_ROW: usize = 4;
    let western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let mut runs = western.split(|letter: char| letter.is_ascii() || !letter.is_alphabetic());
    if runs.all(|run| run.chars().count() <= MOST_ACCENTS_IN_A_ROW) {
        return if has_sign_for_a_letter(&western) { WINDOWS_1250 } else { WINDOWS_1252 };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Read as Western, some Central European letters come out as signs inside a word: `Wrocław` as `Wroc³aw`.
fn has_sign_for_a_letter(western: &str) -> bool {
    let (firsts, seconds) = (western.chars(), western.chars().skip(1));
    firsts.zip(seconds).any(|(first, second)| {
        "³¹£¯\u{8d}\u{8f}\u{9d}".contains(first) && second.is_alphabetic() || first.is_alphabetic() && second == '¿'
    })
}

/// Where a file was taken for Western and may be Central European: the first word that differs, read each way.
pub(crate) fn doubtful_word(bytes: &[u8]) -> Option<[String; 2]> {
    let older = older_lines(bytes);
    if Encoding::for_bom(bytes).is_some() || unmarked_utf_16(bytes).is_some() || code_page(&older) != WINDOWS_1252 {
        return None;
    }
    let words = older.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let readings = words.map(|word| [WINDOWS_1252, WINDOWS_1250].map(|page| page.decode_without_bom_handling(word).0));
    let mut doubtful = readings.filter(|[western, central]| western != central && central.chars().count() > 1);
    doubtful.next().map(|word| word.map(String::from))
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
    fn central_european_names_are_read_right_or_doubted() {
        for name in ["Księstwo Łódź", "Wrocław", "Śląsk", "Księży Młyn, Třebíč"] {
            let saved = WINDOWS_1250.encode(name).0;
            assert_eq!((decode(&saved).as_deref(), doubtful_word(&saved)), (Ok(name), None));
        }
        let czech = WINDOWS_1250.encode("name = 'Bitva u Třebíče'").0;
        assert_eq!(doubtful_word(&czech), Some(["Tøebíèe", "Třebíče"].map(String::from)));
    }

    #[test]
    fn western_signs_are_no_letters_and_only_a_word_that_could_differ_is_doubted() {
        let signs = "£5 for 2 m³, ¿qué?";
        assert_eq!(decode(&WINDOWS_1252.encode(signs).0).as_deref(), Ok(signs));
        assert_eq!(doubtful_word(&WINDOWS_1252.encode("Württemberg – Orléans à pied").0), None);
        let wide: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([doubtful_word(CLEAN.as_bytes()), doubtful_word(&wide)], [None, None]);
    }

    #[test]
    fn what_is_not_text_is_named() {
        assert_eq!(decode(b"PK\x03\x04 a workbook"), Err(DecodeError::Document));
        assert_eq!(decode(b"\x7fELF\x02\x01\x01\0\0\0\0\0"), Err(DecodeError::Binary));
        assert_eq!(decode(b"\xff\xfea\0b"), Err(DecodeError::Binary));
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }
}
