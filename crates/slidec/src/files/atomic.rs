//! Writes that either happen whole or leave the old file as it was.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A write past `ulimit -f` then fails as on a full disk, where it would have ended the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Keeps the file's permissions, and writes through a symbolic link rather than over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes).map_err(|error| super::failure("write", path, &error))
}

/// Fails as a write would, but changes nothing.
pub fn try_writing(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop).map_err(|error| super::failure("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some((mut draft, path)) = draft_for(path)? else { return fs::write(path, bytes) };
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
}

/// An empty file to take the place of another, and that one's real path. `None` for a device.
fn draft_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = match fs::metadata(path) {
        Ok(folder) if folder.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(device) if !device.is_file() => return Ok(None),
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = if existing.is_some() {
        // A rename needs no leave to write the file itself, so ask for it.
        File::options().write(true).open(path)?;
        fs::canonicalize(path)?
    } else {
        std::path::absolute(path)?
    };
    let draft = tempfile::Builder::new()
        .prefix(".slidec-")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(metadata) = &existing {
        keep_owner(draft.as_file(), metadata);
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Some((draft, path)))
}

/// Only root may give a file away, so failing to is no error.
#[cfg(unix)]
fn keep_owner(draft: &File, original: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(draft, None, Some(original.gid()));
    let _ = fchown(draft, Some(original.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
