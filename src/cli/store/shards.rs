//! The folders of a sharded command: what each hands over, and the checks before they are joined.

use super::{Checkpoint, Folder, Manifest, sealed};
use crate::cli::Failure;
use crate::cli::failure::unwritable;
use crate::report::{campaigns, words};
use crate::sim::Halt;
use crate::sorting::Arrange;
use crate::study::Fingerprint;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// A shard's journal, a step to a line.
const STEPS: &str = "shard.txt";

/// All the shards of one command, known to be whole and to belong together.
pub(crate) struct Shards {
    /// In order of number.
    parts: Vec<Part>,
}

struct Part {
    folder: PathBuf,
    manifest: Manifest,
    /// Where each step's line starts.
    steps: BTreeMap<String, u64>,
}

impl Shards {
    /// Stages what `merge` needs of a finished shard, and puts the checksums in its manifest.
    pub fn hand_over(folder: &Folder, manifest: &mut Manifest) -> Result<(), Halt> {
        folder.stage(STEPS, |out| folder.journal().export(out))?;
        let staged = [STEPS, campaigns::FILE].into_iter().filter(|name| folder.staged(name).exists());
        let checksums = staged.map(|name| Ok((name.into(), checksum(&folder.staged(name), |_, _| ())?)));
        manifest.checksums = checksums.collect::<io::Result<_>>().map_err(unwritable(folder.path()))?;
        manifest.checksums.insert(Manifest::FILE.into(), manifest.checksum());
        Ok(())
    }

    /// Reads the folders, or names everything that is wrong with them.
    pub fn gather(folders: &[PathBuf]) -> Result<Self, Failure> {
        let (mut parts, mut faults) = (Vec::new(), Vec::new());
        for folder in folders {
            match Part::read(folder) {
                Ok(part) => parts.push(part),
                Err(fault) => faults.push(fault.to_string()),
            }
        }
        parts.arrange_by_key(|part| part.manifest.shard);
        faults.extend(misfits(&parts));
        if faults.is_empty() {
            faults.extend(missing(&parts));
        }
        match faults.is_empty() {
            true => Ok(Shards { parts }),
            false => Err(Failure::input(format!("these shards can't be merged\n  {}", faults.join("\n  ")))),
        }
    }

    /// Whether a folder holds a shard that is finished and undamaged.
    pub fn is_whole(folder: &Path) -> bool {
        Part::read(folder).is_ok()
    }

    pub fn count(&self) -> u64 {
        self.parts.len() as u64
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.parts.iter().map(|part| part.folder.as_path())
    }

    /// The orders that they all share.
    pub fn orders(&self) -> Manifest {
        Manifest { shard: None, checksums: BTreeMap::new(), ..self.parts[0].manifest.clone() }
    }

    /// What each shard that took this step made of it.
    pub fn recall(&self, key: Fingerprint) -> Vec<String> {
        let step = |part: &Part| {
            let offset = *part.steps.get(&key.to_string())?;
            let mut file = BufReader::new(File::open(part.folder.join(STEPS)).ok()?);
            file.seek(SeekFrom::Start(offset)).ok()?;
            Some(sealed::unseal(&file.lines().next()?.ok()?)?.1.into())
        };
        self.parts.iter().filter_map(step).collect()
    }
}

impl Part {
    fn read(folder: &Path) -> Result<Self, Failure> {
        let fault = |what: &str| Failure::input(format!("{} {what}", folder.display()));
        if !folder.exists() {
            return Err(fault("does not exist"));
        }
        let (manifest, own_checksum) = match Manifest::read_with_checksum(folder) {
            Ok(read) if !read.0.partial => read,
            Err(failure) if Checkpoint::latest_in(folder).is_none() => return Err(failure),
            _ => return Err(fault("is not finished: run its command again with --resume")),
        };
        if manifest.shard.is_none() || !manifest.checksums.contains_key(STEPS) {
            return Err(fault("is not a shard: shards are made with --shard I/N"));
        }
        let damaged = |name| fault(&format!("is damaged: its {name} is missing or changed, so copy or run it again"));
        if manifest.checksums.get(Manifest::FILE) != Some(&own_checksum) {
            return Err(damaged(Manifest::FILE));
        }
        let mut steps = BTreeMap::new();
        for name in [STEPS, campaigns::FILE] {
            let Some(expected) = manifest.checksums.get(name) else { continue };
            let index = |offset, line: &[u8]| {
                let step = str::from_utf8(line).ok().filter(|_| name == STEPS).and_then(sealed::unseal);
                steps.extend(step.map(|(key, _)| (key.into(), offset)));
            };
            if checksum(&folder.join(name), index).ok().as_ref() != Some(expected) {
                return Err(damaged(name));
            }
        }
        Ok(Part { folder: folder.into(), manifest, steps })
    }

    fn differs_from(&self, other: &Part) -> Option<String> {
        let count = |part: &Part| part.manifest.shard.map(|shard| shard.count());
        let counts = (count(self) != count(other)).then(|| "number of shards".into());
        let inputs = (self.manifest.inputs != other.manifest.inputs).then(|| "input files".into());
        self.manifest.differs_from(&other.manifest).or(counts).or(inputs)
    }
}

/// Shards that repeat another, or that differ from most of the rest.
fn misfits(parts: &[Part]) -> Vec<String> {
    let few = &parts[..parts.len().min(9)];
    let fellows = |part: &&Part| few.iter().filter(|other| part.differs_from(other).is_none()).count();
    let Some(usual) = few.iter().rev().max_by_key(fellows) else { return Vec::new() };
    let odd = parts.iter().filter_map(|part| {
        let (odd, usual_folder) = (part.folder.display(), usual.folder.display());
        Some(format!("{odd} does not match {usual_folder}: they differ in {}", part.differs_from(usual)?))
    });
    let repeated = parts.windows(2).filter_map(|pair| {
        let shard = pair[0].manifest.shard.filter(|&shard| Some(shard) == pair[1].manifest.shard)?;
        Some(format!("shard {shard} is repeated, in {} and {}", pair[0].folder.display(), pair[1].folder.display()))
    });
    odd.chain(repeated).collect()
}

fn missing(parts: &[Part]) -> Option<String> {
    let present: Vec<_> = parts.iter().filter_map(|part| part.manifest.shard).collect();
    let count = present.first()?.count();
    let absent = (1..=count).filter(|number| present.binary_search_by_key(number, |shard| shard.number()).is_err());
    let mut absent: Vec<_> = absent.map(|number| format!("{number}/{count}")).collect();
    if absent.len() > 20 {
        let more = absent.split_off(19).len();
        absent.push(format!("{more} more"));
    }
    match absent.len() {
        0 => None,
        1 => Some(format!("shard {} is missing", absent[0])),
        _ => Some(format!("shards {} are missing", words::list(absent))),
    }
}

/// A file's checksum. `visit` sees each line, and where it starts.
fn checksum(path: &Path, mut visit: impl FnMut(u64, &[u8])) -> io::Result<String> {
    let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
    let (mut checksum, mut offset) = (Fingerprint::of(""), 0);
    while file.read_until(b'\n', &mut line)? > 0 {
        visit(offset, &line);
        (checksum, offset) = (checksum.and(&line), offset + line.len() as u64);
        line.clear();
    }
    Ok(checksum.to_string())
}
