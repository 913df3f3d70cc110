//! Fingerprints the source. Two builds may bear one version number and yet play differently, and their shards,
//! checkpoints and cached trainings must not be mixed. The same source gives the same print on any machine.

use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    // FNV-1a, since the standard library's hash may change with the compiler.
    let mut print: u64 = 0xcbf2_9ce4_8422_2325;
    for file in files_in(Path::new("src"))? {
        // A checkout on Windows may add carriage returns.
        for byte in fs::read(file)?.into_iter().filter(|&byte| byte != b'\r') {
            print = (print ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    println!("cargo::rustc-env=SANDTABLE_BUILD={print:016x}");
    Ok(())
}

/// In order of name, without the hidden files that editors and file managers leave.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(if entry.file_type()?.is_dir() { files_in(&entry.path())? } else { vec![entry.path()] });
        }
    }
    files.sort();
    Ok(files)
}
