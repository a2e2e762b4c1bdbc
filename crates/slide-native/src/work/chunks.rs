//! A file of chunks. Each has its length, a checksum and then its contents in `postcard`, which writes
//! numbers in as few bytes as they need.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slide_solver::lock;
use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The name of a file that is not complete begins with this.
pub const DRAFT_PREFIX: &str = "draft-";
/// Other programs need some room too. A small disk keeps a twentieth of its size.
const BYTES_TO_LEAVE_FREE: u64 = 512 << 20;

pub struct DiskChunkFile {
    file: Mutex<File>,
    /// The file is deleted with this, unless it has been kept.
    draft: Option<TempPath>,
}

impl DiskChunkFile {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        Ok(Self { file: Mutex::new(file), draft: Some(path) })
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: Mutex::new(File::open(path)?), draft: None })
    }

    /// Returns the chunk's address. The first is at 0.
    pub fn append(&self, value: &(impl Serialize + ?Sized)) -> io::Result<u64> {
        let contents =
            postcard::to_extend(value, Vec::with_capacity(1 << 14)).map_err(io::Error::other)?;
        self.check_room(contents.len() as u64)?;
        let mut file = lock(&self.file);
        let address = file.seek(SeekFrom::End(0))?;
        let header =
            [contents.len() as u64, xxh3_64_with_seed(&contents, address)].map(u64::to_le_bytes);
        file.write_all(&[header.as_flattened(), &contents].concat())?;
        Ok(address)
    }

    pub fn read<T: DeserializeOwned>(&self, address: u64) -> io::Result<T> {
        let (mut header, mut contents) = ([[0; 8]; 2], Vec::with_capacity(1 << 15));
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(address))?;
        file.read_exact(header.as_flattened_mut())?;
        let [length, checksum] = header.map(u64::from_le_bytes);
        // A damaged length must not make this read the whole file into memory.
        (&*file).take(length.min(1 << 28)).read_to_end(&mut contents)?;
        drop(file);
        let is_whole = xxh3_64_with_seed(&contents, address) == checksum;
        let value = is_whole.then(|| postcard::from_bytes(&contents).ok()).flatten();
        value.ok_or_else(|| io::ErrorKind::InvalidData.into())
    }

    /// The name never stands for a file that is only partly on disk.
    pub fn keep_as(&mut self, path: &Path) -> io::Result<()> {
        lock(&self.file).sync_data()?;
        // Unlike `persist`, this can rename a file that is open on Windows.
        self.draft.take().map_or(Ok(()), |draft| fs::rename(&draft, path))
    }

    fn check_room(&self, bytes: u64) -> io::Result<()> {
        let Some(draft) = &self.draft else { return Ok(()) };
        let disk = fs4::statvfs(draft)?;
        match disk.available_space() < bytes + BYTES_TO_LEAVE_FREE.min(disk.total_space() / 20) {
            true => Err(io::ErrorKind::StorageFull.into()),
            false => Ok(()),
        }
    }
}
