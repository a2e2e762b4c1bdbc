//! The folder of pattern databases. It is only a cache: what is missing or damaged is built again.

mod file;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{fs, io};

use memmap2::MmapMut;
use slide_solver::lock;
use slide_solver::{
    Budget, Limit, Pattern, Resources, TableBuffer, TableBytes, TableCache, TableId, build_table,
};

use self::file::{EXTENSION, Loaded, TEMPORARY_PREFIX, file_bytes, file_name};
use crate::threads::ThreadPool;

/// The subfolder for tables that the user asked for. They are never evicted.
const INSTALLED: &str = "built";
/// The subfolder for tables that searches stored on their own.
const AUTOMATIC: &str = "automatic";
const MAX_AUTOMATIC_BYTES: u64 = 100_000_000;
/// A smaller table takes less time to build again than to read.
const MIN_STORED_BYTES: u64 = 200_000;

pub struct TableFolder {
    folder: Option<PathBuf>,
    pool: Arc<ThreadPool>,
    damaged: Mutex<Vec<PathBuf>>,
}

#[derive(Clone, Debug)]
pub struct TableFile {
    pub path: PathBuf,
    pub bytes: u64,
    is_automatic: bool,
    written: Option<SystemTime>,
}

impl TableFolder {
    pub(crate) fn new(folder: Option<PathBuf>, pool: Arc<ThreadPool>) -> Self {
        Self { folder, pool, damaged: Mutex::default() }
    }

    pub fn list(&self) -> Vec<TableFile> {
        let mut files = self.files();
        files.retain(|file| file.path.extension().is_some_and(|extension| extension == EXTENSION));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    /// Removes every table, whole or half written, and nothing else. Returns the bytes freed.
    pub fn clear(&self) -> io::Result<u64> {
        self.files().iter().map(|file| fs::remove_file(&file.path).map(|()| file.bytes)).sum()
    }

    /// The files that were found damaged since the last call.
    pub fn take_damaged(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.damaged))
    }

    /// Makes sure that the pattern's table is on disk, where it is never evicted.
    pub fn install(
        &self,
        pattern: Pattern,
        resources: &Resources,
        budget: &Budget,
    ) -> io::Result<Result<(), Limit>> {
        let folder = self.subfolder(INSTALLED);
        let folder = folder.ok_or_else(|| io::Error::other("there is no cache folder"))?;
        // A read-only folder should be reported before the table is built, and not after.
        fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder))?;
        let id = pattern.table_id();
        let built = match self.load_from(&folder, &id) {
            Ok(Some(_)) => return Ok(Ok(())),
            Ok(None) => build_table(pattern, resources, budget),
            Err(limit) => Err(limit),
        };
        match built {
            Ok(table) => file::save(&id, table.entries(), &folder, &*self.pool).map(Ok),
            Err(limit) => Ok(Err(limit)),
        }
    }

    fn load_from(&self, folder: &Path, table: &TableId) -> Result<Option<TableBytes>, Limit> {
        let path = folder.join(file_name(table));
        match file::load(table, &path, &*self.pool)? {
            Loaded::Valid(entries) => return Ok(Some(Box::new(entries))),
            Loaded::Damaged => lock(&self.damaged).push(path),
            Loaded::Absent => {}
        }
        Ok(None)
    }

    /// Evicts the oldest automatic tables until this many more bytes fit.
    fn evict_for(&self, bytes: u64) -> io::Result<()> {
        let mut files = self.files();
        files.retain(|file| file.is_automatic);
        files.sort_by_key(|file| std::cmp::Reverse(file.written));
        let mut total = bytes;
        files.iter().try_for_each(|file| {
            total += file.bytes;
            if total > MAX_AUTOMATIC_BYTES { fs::remove_file(&file.path) } else { Ok(()) }
        })
    }

    fn subfolder(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn subfolders(&self) -> impl Iterator<Item = PathBuf> {
        [INSTALLED, AUTOMATIC].into_iter().filter_map(|name| self.subfolder(name))
    }

    fn files(&self) -> Vec<TableFile> {
        let is_ours = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(TEMPORARY_PREFIX) || name.starts_with('v') && name.ends_with(EXTENSION)
        };
        let entries = self
            .subfolders()
            .flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
        let describe = |entry: fs::DirEntry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            let is_automatic = path.parent()?.ends_with(AUTOMATIC);
            is_ours(&path).then(|| TableFile {
                path,
                bytes: metadata.len(),
                is_automatic,
                written: metadata.modified().ok(),
            })
        };
        entries.filter_map(describe).collect()
    }
}

impl TableCache for TableFolder {
    fn contains(&self, table: &TableId) -> bool {
        self.subfolders().any(|folder| folder.join(file_name(table)).is_file())
    }

    fn load(&self, table: &TableId) -> Result<Option<TableBytes>, Limit> {
        self.subfolders().find_map(|folder| self.load_from(&folder, table).transpose()).transpose()
    }

    /// Failing to store a table is no error, since the search already has it.
    fn store(&self, table: &TableId, entries: &[u8], set_bytes: u64) {
        let save = |folder: PathBuf| file::save(table, entries, &folder, &*self.pool);
        let has_damaged_copy = |folder: &PathBuf| folder.join(file_name(table)).exists();
        if let Some(folder) = self.subfolder(INSTALLED).filter(has_damaged_copy) {
            let _ = save(folder);
        } else if let Some(folder) = self.subfolder(AUTOMATIC)
            && set_bytes < MAX_AUTOMATIC_BYTES
            && table.bytes >= MIN_STORED_BYTES
        {
            let _ = self.evict_for(file_bytes(table)).and_then(|()| save(folder));
        }
    }

    fn allocate(&self, bytes: usize) -> Result<Box<dyn TableBuffer>, Limit> {
        let entries = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
        // Lookups are random, so huge pages avoid most TLB misses.
        #[cfg(target_os = "linux")]
        let _ = entries.advise(memmap2::Advice::HugePage);
        Ok(Box::new(entries))
    }
}
