//! A table on disk: its entries, and then a checksum that also covers the table's name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use memmap2::Mmap;
use slide_solver::{Executor, Limit, TableId};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub const EXTENSION: &str = "table";
/// A table that is being written has a name that starts with this.
pub const TEMPORARY_PREFIX: &str = ".draft-";
const CHECKSUM_BYTES: usize = 8;
const CHUNK_BYTES: usize = 8 << 20;

pub fn file_name(table: &TableId) -> String {
    format!("{}.{EXTENSION}", table.name)
}

pub fn file_bytes(table: &TableId) -> u64 {
    table.bytes + CHECKSUM_BYTES as u64
}

pub enum Loaded {
    Valid(MappedTable),
    Absent,
    Damaged,
}

pub struct MappedTable(Mmap);

impl AsRef<[u8]> for MappedTable {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.0.len() - CHECKSUM_BYTES]
    }
}

pub fn load(table: &TableId, path: &Path, executor: &dyn Executor) -> Result<Loaded, Limit> {
    let Ok(file) = File::open(path) else { return Ok(Loaded::Absent) };
    if file.metadata().ok().map(|metadata| metadata.len()) != Some(file_bytes(table)) {
        return Ok(Loaded::Damaged);
    }
    // Mapping lets a large table be used at once, and be shared between processes.
    // SAFETY: slidec replaces and removes table files whole, and never writes to one in place.
    #[expect(unsafe_code)]
    let mapped = unsafe { Mmap::map(&file) }.map_err(|_| Limit::Memory)?;
    let (entries, stored) = mapped.split_at(mapped.len() - CHECKSUM_BYTES);
    let is_valid = checksum(table, entries, executor) == stored;
    Ok(if is_valid { Loaded::Valid(MappedTable(mapped)) } else { Loaded::Damaged })
}

/// The file appears whole or not at all. If a crash loses its data, the checksum shows that.
pub fn save(
    table: &TableId,
    entries: &[u8],
    folder: &Path,
    executor: &dyn Executor,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    temporary.as_file_mut().write_all(entries)?;
    temporary.as_file_mut().write_all(&checksum(table, entries, executor))?;
    // Unlike `persist`, this can replace a file that is open on Windows.
    fs::rename(temporary.into_temp_path(), folder.join(file_name(table)))
}

/// A sum of the hashes of chunks, so that every thread can work on it.
fn checksum(table: &TableId, entries: &[u8], executor: &dyn Executor) -> [u8; CHECKSUM_BYTES] {
    let sum = AtomicU64::new(xxh3_64(file_name(table).as_bytes()));
    let (chunks, next) = (Vec::from_iter(entries.chunks(CHUNK_BYTES)), AtomicUsize::new(0));
    executor.run(executor.threads().min(chunks.len()), &|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(chunk) = chunks.get(index) else { break };
            sum.fetch_add(xxh3_64_with_seed(chunk, index as u64), Relaxed);
        }
    });
    sum.into_inner().to_le_bytes()
}
