//! Rewrites a file that has several names, which a rename would part from each other.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use tempfile::NamedTempFile;

#[cfg(unix)]
pub fn has_other_names(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1)
}

#[cfg(windows)]
pub fn has_other_names(file: &File) -> io::Result<bool> {
    Ok(winapi_util::file::information(file)?.number_of_links() > 1)
}

/// `copy` holds the same bytes. It outlives a failure or a crash that leaves the file half-written.
pub fn overwrite(mut file: File, bytes: &[u8], copy: NamedTempFile) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    // The file grows first, so that a full disk is met while its old contents are whole.
    file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(tail).and_then(|()| file.sync_data()) {
        return file.set_len(old_length).and(Err(error));
    }
    let mut finish = || {
        file.rewind()?;
        file.write_all(head)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    finish().or_else(|error| {
        let (_, kept) = copy.keep()?;
        Err(io::Error::other(format!("its new contents are in {}: {error}", kept.display())))
    })
}
