//! The folder of tables. It is only a cache: whatever is missing or damaged is built again.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

use super::file::{self, EXTENSION, Loaded, file_name};
use super::{Pattern, Table, build::build};
use crate::{Budget, Limit, Resources};

/// What searches may keep on disk without being asked.
const UNASKED_BYTES: u64 = 100_000_000;
/// A smaller table is built again sooner than it is read.
const WORTH_KEEPING_BYTES: u64 = 200_000;
/// Tables that the user asked for, and tables that searches kept.
const SHELVES: [&str; 2] = ["built", "automatic"];

#[derive(Debug, Default)]
pub struct TableStore {
    folder: Option<PathBuf>,
    damaged: Mutex<Vec<PathBuf>>,
}

#[derive(Clone, Debug)]
pub struct TableFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// A search kept it, and may discard it to make room.
    automatic: bool,
    written: Option<SystemTime>,
}

impl TableStore {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, damaged: Mutex::default() }
    }

    pub fn list(&self) -> Vec<TableFile> {
        let mut files = self.files();
        files.retain(|file| file.path.extension().is_some_and(|extension| extension == EXTENSION));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    /// Removes every table and every draft of one, and nothing else. Returns the bytes freed.
    pub fn clear(&self) -> io::Result<u64> {
        self.files().iter().map(|file| fs::remove_file(&file.path).map(|()| file.bytes)).sum()
    }

    /// The files that were found damaged since the last call.
    pub fn take_damaged(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.damaged.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn holds(&self, pattern: Pattern) -> bool {
        self.shelves().any(|shelf| shelf.join(file_name(pattern)).is_file())
    }

    /// The tables of these patterns, read or built. Failing to keep one is no error.
    pub(crate) fn obtain(
        &self,
        patterns: &[Pattern],
        resources: &Resources,
        budget: &Budget,
    ) -> Result<Vec<Table>, Limit> {
        let bytes: u64 = patterns.iter().map(|pattern| pattern.bytes()).sum();
        if bytes > resources.memory.available() as u64 {
            return Err(Limit::Memory);
        }
        let obtain = |&pattern: &Pattern| {
            if let Some(table) = self.load(pattern, self.shelves(), resources)? {
                return Ok(table);
            }
            let table = build(pattern, resources, budget)?;
            let [built, automatic] = SHELVES.map(|shelf| Some(self.folder.as_ref()?.join(shelf)));
            if let Some(shelf) = built.filter(|shelf| shelf.join(file_name(pattern)).exists()) {
                let _ = file::save(pattern, &table, &shelf, resources);
            } else if let Some(shelf) = automatic
                .filter(|_| bytes < UNASKED_BYTES && pattern.bytes() >= WORTH_KEEPING_BYTES)
            {
                let _ = self
                    .make_room(pattern.bytes())
                    .and_then(|()| file::save(pattern, &table, &shelf, resources));
            }
            Ok(table)
        };
        patterns.iter().map(obtain).collect()
    }

    /// Makes sure that the table is on disk for good.
    pub(crate) fn install(
        &self,
        pattern: Pattern,
        resources: &Resources,
        budget: &Budget,
    ) -> io::Result<Result<(), Limit>> {
        let shelf =
            self.shelves().next().ok_or_else(|| io::Error::other("there is no cache folder"))?;
        // Better to learn of a read-only folder before the work than after it.
        fs::create_dir_all(&shelf).and_then(|()| tempfile::tempfile_in(&shelf))?;
        let table = match self.load(pattern, [shelf.clone()].into_iter(), resources) {
            Ok(Some(_)) => return Ok(Ok(())),
            Ok(None) => build(pattern, resources, budget),
            Err(limit) => Err(limit),
        };
        table.map_or_else(
            |limit| Ok(Err(limit)),
            |table| file::save(pattern, &table, &shelf, resources).map(Ok),
        )
    }

    fn load(
        &self,
        pattern: Pattern,
        shelves: impl Iterator<Item = PathBuf>,
        resources: &Resources,
    ) -> Result<Option<Table>, Limit> {
        for path in shelves.map(|shelf| shelf.join(file_name(pattern))) {
            match file::load(pattern, &path, resources)? {
                Loaded::Sound(table) => return Ok(Some(table)),
                Loaded::Damaged => {
                    self.damaged.lock().unwrap_or_else(PoisonError::into_inner).push(path);
                }
                Loaded::Absent => {}
            }
        }
        Ok(None)
    }

    /// Discards the oldest automatic tables until this many more bytes fit.
    fn make_room(&self, bytes: u64) -> io::Result<()> {
        let mut files = self.files();
        files.retain(|file| file.automatic);
        files.sort_by_key(|file| std::cmp::Reverse(file.written));
        let mut total = bytes + 8;
        files.iter().try_for_each(|file| {
            total += file.bytes;
            if total > UNASKED_BYTES { fs::remove_file(&file.path) } else { Ok(()) }
        })
    }

    fn shelves(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.iter().flat_map(|folder| SHELVES.map(|shelf| folder.join(shelf)))
    }

    fn files(&self) -> Vec<TableFile> {
        let is_ours = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(".draft-") || name.starts_with('v') && name.ends_with(EXTENSION)
        };
        let entries =
            self.shelves().flat_map(|shelf| fs::read_dir(shelf).into_iter().flatten().flatten());
        let describe = |entry: fs::DirEntry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            let automatic = path.parent()?.ends_with(SHELVES[1]);
            is_ours(&path).then(|| TableFile {
                path,
                bytes: metadata.len(),
                automatic,
                written: metadata.modified().ok(),
            })
        };
        entries.filter_map(describe).collect()
    }
}
