//! Writes that either happen whole or leave the old file as it was.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::hard_links;
use super::paths::{descriptor, failure, link_chain, read_bytes};
use crate::interrupt::without_interruption;

/// A write past `ulimit -f` then fails as on a full disk, where it would have ended the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Keeps the file's permissions and its hard links, and writes through a symbolic link rather than over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes).map_err(|error| failure("write", path, &error))
}

/// Writes a new file, such as `pack.partial.slide` beside `pack.slide`, and returns its path.
pub fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let named = |number: u32| {
        let mut ending = OsString::from("partial");
        ending.push(if number > 1 { format!("-{number}") } else { String::new() });
        ending.extend(path.extension().into_iter().flat_map(|it| [".".as_ref(), it]));
        path.with_extension(ending)
    };
    write_under_free_name(named, bytes)
}

/// Writes a new file by this name or, if that is taken, by one such as `level-2.slide`. Returns false if
/// one of those has these bytes already, so that a run that was cut short can be finished.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let named = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if number > 1 { format!("-{number}") } else { String::new() });
        name.extend(path.extension().into_iter().flat_map(|it| [".".as_ref(), it]));
        path.with_file_name(name)
    };
    let mut taken = (1..).map(named).take_while(|path| path.is_file());
    if taken.any(|path| read_bytes(&path).is_ok_and(|old| old == bytes)) {
        return Ok(false);
    }
    write_under_free_name(named, bytes).map(|_| true)
}

/// Tries the names in the order of their numbers, from 1.
fn write_under_free_name(named: impl Fn(u32) -> PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    let write = || {
        let mut temporary = temporary_beside(&std::path::absolute(named(1))?)?;
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        let mut number = 1;
        while let Err(refusal) = temporary.persist_noclobber(named(number)) {
            if refusal.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(refusal.error);
            }
            (temporary, number) = (refusal.file, number + 1);
        }
        Ok(named(number))
    };
    without_interruption(write).map_err(|error| failure("write", &named(1), &error))
}

/// Fails as a write would, but changes nothing.
pub fn try_writing(path: &Path) -> io::Result<()> {
    without_interruption(|| temporary_for(path).map(drop))
        .map_err(|error| failure("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let replaced = without_interruption(|| {
        let Some((mut temporary, path)) = temporary_for(path)? else { return Ok(false) };
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        if let Ok(existing) = File::options().write(true).open(&path)
            && hard_links::has_other_names(&existing)?
        {
            return hard_links::overwrite(existing, bytes, temporary).map(|()| true);
        }
        // Unlike `persist`, this can replace a file that is open on Windows.
        fs::rename(temporary.into_temp_path(), &path).map(|()| true)
    })?;
    // A device or a pipe may keep the write waiting, so a signal must be able to end it.
    if replaced { Ok(()) } else { File::options().append(true).open(path)?.write_all(bytes) }
}

/// An empty file to take the place of another, and that one's real path. `None` for a device, a
/// pipe or an open descriptor, which is written where it is.
fn temporary_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = match fs::metadata(path) {
        Ok(folder) if folder.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(device) if !device.is_file() || descriptor(path).is_some() => return Ok(None),
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = if existing.is_some() {
        // A rename would replace even a read-only file, so check that it may be written.
        File::options().write(true).open(path)?;
        fs::canonicalize(path)?
    } else {
        std::path::absolute(link_chain(path).last().unwrap_or_else(|| path.to_owned()))?
    };
    let temporary = temporary_beside(&path)?;
    if let Some(metadata) = &existing {
        keep_owner(temporary.as_file(), metadata);
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Some((temporary, path)))
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".slidec-")
        .make_in(path.parent().unwrap_or(path), |temporary| File::create_new(temporary))
}

/// Only root may give a file away, so failing to is no error.
#[cfg(unix)]
fn keep_owner(temporary: &File, original: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(temporary, None, Some(original.gid()));
    let _ = fchown(temporary, Some(original.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
