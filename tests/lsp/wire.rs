//! The server's process, and the framing of its messages.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_slidec");
/// This is long, because its only purpose is to make a hang fail the test.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Wire {
    pub process: Child,
    pub input: Option<ChildStdin>,
    messages: Receiver<Value>,
}

impl Wire {
    /// With an empty environment, since an editor's may hold next to nothing.
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, true, None)
    }

    /// With the work clock, a time limit is a budget of work. A server that has no limit needs none.
    /// Without a cache of its own, it remembers no result.
    pub fn start_with(arguments: &[&str], has_work_clock: bool, cache: Option<&Path>) -> Self {
        let mut command = Command::new(BINARY);
        command.arg("lsp").args(arguments).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
        // System libraries on Windows need this one.
        command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        command.env("SLIDEC_CACHE_DIR", cache.unwrap_or(env!("CARGO_TARGET_TMPDIR").as_ref()));
        command.args(cache.is_none().then_some("--no-cache"));
        command.envs(has_work_clock.then_some(("SLIDEC_WORK_CLOCK", "1")));
        let mut process = command.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).all(|message| sender.send(message).is_ok())
        });
        Self { input: process.stdin.take(), process, messages }
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_body(&message.to_string());
    }

    pub fn send_body(&mut self, body: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.input.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    /// Fails if the server has been silent, or the wait that `began` has lasted, for too long.
    #[track_caller]
    pub fn receive(&self, began: Instant) -> Value {
        let left = TIMEOUT.checked_sub(began.elapsed()).expect("it should have come by now");
        let message = self.messages.recv_timeout(left).expect("the server should say more");
        assert!(message.is_object(), "stray output: {message}");
        message
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        let status = eventually(|| self.process.try_wait().unwrap());
        assert!(self.messages.iter().all(|message| message.is_object()), "stray output");
        status.code()
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Anything but a message comes back as a string, so every test finds logs on standard output.
fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok().filter(|&length| length > 0)?;
    let Some(length) = header.strip_prefix("Content-Length: ") else { return Some(header.into()) };
    let mut body = vec![0; "\r\n".len() + length.trim().parse::<usize>().unwrap()];
    Read::read_exact(output, &mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < TIMEOUT, "it should have happened by now");
        thread::sleep(Duration::from_millis(10));
    }
}
