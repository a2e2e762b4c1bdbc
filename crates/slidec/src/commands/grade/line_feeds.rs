//! A stream in which every line ends with a line feed, which is all that the CSV reader counts.

use std::io::{self, Read};

pub struct LineFeeds<R> {
    pub input: R,
    pub is_after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.input.read(buffer)?, 0);
            for index in 0..count {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.is_after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            // A count of 0 would mean the end of the input.
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
