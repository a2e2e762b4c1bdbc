//! A table on disk: its entries, and then a checksum that also covers what they are of.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Pattern, Table};
use crate::{Limit, Resources};

/// Changes with the meaning or the layout of the entries. It is part of each file's name.
const FORMAT_VERSION: u32 = 1;
pub const EXTENSION: &str = "table";
const CHUNK_BYTES: usize = 8 << 20;

pub fn file_name(pattern: Pattern) -> String {
    format!("v{FORMAT_VERSION}-{}.{EXTENSION}", pattern.name())
}

pub enum Loaded {
    Sound(Table),
    Absent,
    Damaged,
}

pub fn load(pattern: Pattern, path: &Path, resources: &Resources) -> Result<Loaded, Limit> {
    let Ok(file) = File::open(path) else { return Ok(Loaded::Absent) };
    let lease = resources
        .memory
        .lease_owned(usize::try_from(pattern.bytes()).map_err(|_| Limit::Memory)?)?;
    if file.metadata().ok().map(|metadata| metadata.len()) != Some(pattern.bytes() + 8) {
        return Ok(Loaded::Damaged);
    }
    // Mapping lets a large table be used at once, and be shared between processes.
    // SAFETY: slidec replaces and removes table files whole, and never writes to one in place.
    #[expect(unsafe_code)]
    let mapped = unsafe { Mmap::map(&file) }.map_err(|_| Limit::Memory)?;
    let (entries, trailer) = mapped.split_at(mapped.len() - 8);
    let is_sound = checksum(pattern, entries, resources) == trailer;
    Ok(if is_sound {
        Loaded::Sound(Table { entries: mapped, _memory: lease })
    } else {
        Loaded::Damaged
    })
}

/// The file appears whole or not at all. If a crash loses its data, the checksum will tell.
pub fn save(
    pattern: Pattern,
    table: &Table,
    folder: &Path,
    resources: &Resources,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let entries = &table.entries[..pattern.bytes() as usize];
    let mut draft = tempfile::Builder::new()
        .prefix(".draft-")
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(entries)?;
    draft.as_file_mut().write_all(&checksum(pattern, entries, resources))?;
    draft.persist(folder.join(file_name(pattern))).map(drop).map_err(|failed| failed.error)
}

fn checksum(pattern: Pattern, entries: &[u8], resources: &Resources) -> [u8; 8] {
    let sum = AtomicU64::new(xxh3_64(file_name(pattern).as_bytes()));
    let chunks = entries.chunks(CHUNK_BYTES);
    let mut hands = vec![(); resources.threads().min(chunks.len())];
    let add = |_: &mut (), (chunk, seed): (&[u8], u64)| {
        sum.fetch_add(xxh3_64_with_seed(chunk, seed), Relaxed);
        Ok(())
    };
    resources.share_out(&mut hands, chunks.zip(0..), add).expect("adding cannot fail");
    sum.into_inner().to_le_bytes()
}
