//! The bytes and the lines of a file of answers, which may come slowly through a pipe.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use slide_syntax::MAX_FILE_BYTES;

use crate::files;

const CHUNK_BYTES: usize = 64 << 10;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A signal does not end a blocked read. So another thread reads, and this fails once the flag is set.
pub struct InterruptibleInput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    interrupt: Arc<AtomicBool>,
}

impl InterruptibleInput {
    pub fn open(path: &Path, interrupt: Arc<AtomicBool>) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(0);
        let path = PathBuf::from(path);
        thread::Builder::new().spawn(move || {
            if let Err(error) = send_chunks(&path, &sender) {
                let _ = sender.send(Err(files::failure("read", &path, &error)));
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), interrupt })
    }
}

fn send_chunks(path: &Path, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut source: Box<dyn Read> =
        if files::is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let count = source.read(&mut buffer)?;
        if count == 0 || sender.send(Ok(buffer[..count].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl Read for InterruptibleInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.fill_buf()?.is_empty() {
            if self.interrupt.load(Relaxed) {
                return Err(io::Error::other("interrupted"));
            }
            match self.chunks.recv_timeout(POLL_INTERVAL) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}

/// The next line with its end, which is LF, CRLF or CR. It is empty at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    while !matches!(line.last(), Some(b'\n' | b'\r')) {
        let buffer = input.fill_buf()?;
        let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
        let count = end.map_or(buffer.len(), |end| end + 1);
        if count == 0 {
            break;
        }
        line.extend_from_slice(&buffer[..count]);
        input.consume(count);
        if line.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a line is longer than the limit of {limit} MiB"
            )));
        }
    }
    if line.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        line.push(b'\n');
        input.consume(1);
    }
    Ok(line)
}

/// Gives a line at a time and counts them, since the CSV reader counts only line feeds.
pub struct LineCounter<R> {
    input: R,
    line: Cursor<Vec<u8>>,
    pub count: u64,
}

impl<R> LineCounter<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: Cursor::default(), count: 0 }
    }
}

impl<R: BufRead> Read for LineCounter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            self.line = Cursor::new(read_line(&mut self.input)?);
            self.count += u64::from(!self.line.get_ref().is_empty());
        }
        self.line.read(buffer)
    }
}
