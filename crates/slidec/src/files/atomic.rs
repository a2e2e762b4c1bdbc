//! Writes that either happen whole or leave the old file as it was.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

/// Keeps the file's permissions, and writes through a symbolic link rather than over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes).map_err(|error| super::failure("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Ok(device) if !device.is_file() => return fs::write(path, bytes),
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
    let mut draft = tempfile::Builder::new()
        .prefix(".slidec-")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(metadata) = &existing {
        keep_owner(draft.as_file(), metadata);
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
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
