//! The folder of remembered results, with a file for each key. It is only a cache, so nothing that goes
//! wrong with it is an error, and processes share it without locks.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::Xxh3Default;

/// Each subfolder has its own part of the size limit, so that a write need look at only a few files.
const SHARDS: u128 = 256;
const MAX_SHARD_BYTES: u64 = 1 << 20;
/// A small file takes this much of most disks.
const BLOCK_BYTES: u64 = 4096;
const CHECKSUM_BYTES: usize = 16;
const EXTENSION: &str = "result";

pub struct ResultFolder(PathBuf);

impl ResultFolder {
    pub fn within(cache_folder: &Path) -> Self {
        Self(cache_folder.join("results"))
    }

    /// Exactly the bytes that were stored, or `None` if they are missing or damaged.
    pub fn load(&self, key: u128) -> Option<Vec<u8>> {
        let (file, mut bytes) = (File::open(self.path(key)).ok()?, Vec::new());
        (&file).take(MAX_SHARD_BYTES).read_to_end(&mut bytes).ok()?;
        let stored = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
        // The entries that have gone unused for longest are the first to be evicted.
        let _ = file.set_modified(SystemTime::now());
        (stored == checksum(key, &bytes)).then_some(bytes)
    }

    /// The file appears whole or not at all. If a crash loses its data, the checksum shows that.
    pub fn store(&self, key: u128, bytes: &[u8]) {
        let (shard, contents) = (self.shard(key), [bytes, &checksum(key, bytes)].concat());
        let write = || {
            fs::create_dir_all(&shard)?;
            evict(&shard, on_disk(contents.len() as u64));
            let mut draft = tempfile::Builder::new()
                .suffix(&format!(".{EXTENSION}"))
                .make_in(&shard, |path| File::create_new(path))?;
            draft.write_all(&contents)?;
            // Unlike `persist`, this can replace a file that is open on Windows.
            fs::rename(draft.into_temp_path(), self.path(key))
        };
        if contents.len() as u64 <= MAX_SHARD_BYTES {
            let _ = write();
        }
    }

    /// Removes every entry, whole or half written, and nothing else. Returns their size in bytes.
    pub fn clear(&self) -> io::Result<u64> {
        let files = (0..SHARDS).flat_map(|shard| files_in(&self.shard(shard)));
        files.map(|(path, metadata)| fs::remove_file(path).map(|()| metadata.len())).sum()
    }

    fn shard(&self, key: u128) -> PathBuf {
        self.0.join(format!("{:02x}", key % SHARDS))
    }

    fn path(&self, key: u128) -> PathBuf {
        self.shard(key).join(format!("{key:032x}.{EXTENSION}"))
    }
}

/// It covers the key too, so that a file under another's name counts as damaged.
fn checksum(key: u128, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = Xxh3Default::new();
    hasher.update(&key.to_le_bytes());
    hasher.update(bytes);
    hasher.digest128().to_le_bytes()
}

fn on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(BLOCK_BYTES).max(BLOCK_BYTES)
}

fn files_in(shard: &Path) -> Vec<(PathBuf, fs::Metadata)> {
    let entries = fs::read_dir(shard).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == EXTENSION));
    ours.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect()
}

/// Removes the oldest files until this many more bytes fit.
fn evict(shard: &Path, mut bytes: u64) {
    let mut files = files_in(shard);
    files.sort_by_key(|(_, metadata)| metadata.modified().ok());
    for (path, metadata) in files.into_iter().rev() {
        bytes += on_disk(metadata.len());
        if bytes > MAX_SHARD_BYTES {
            // Another process may have removed it first.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entry_that_has_gone_unused_for_longest_makes_room() {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, third) = (ResultFolder::within(scratch.path()), vec![7; 340_000]);
        let keys = [0, 1, 2, 3].map(|number| number * SHARDS);
        for (age, &key) in (0..).zip(&keys[..3]) {
            folder.store(key, &third);
            let file = File::options().write(true).open(folder.path(key)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age)).unwrap();
        }
        assert!(folder.load(keys[0]).is_some());
        folder.store(keys[3], &third);
        assert_eq!(keys.map(|key| folder.load(key).is_some()), [true, false, true, true]);

        folder.store(keys[1], &vec![0; MAX_SHARD_BYTES as usize]);
        assert_eq!(keys.map(|key| folder.load(key).is_some()), [true, false, true, true]);
    }
}
