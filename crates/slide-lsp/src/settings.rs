//! What the user can set, under the key `slide`.

use std::time::Duration;

use serde_json::Value;
use slide_api::Limits;
use slide_api::internal::Allowance;
use slide_native::machine::cores;

pub const SECTION: &str = "slide";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub limits: Allowance,
    pub inlay_hints: bool,
    pub code_lens: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let limits =
            Allowance { time: Some(Duration::from_secs(10)), memory: 1 << 30, threads: cores() };
        Self { limits, inlay_hints: true, code_lens: true }
    }
}

impl Settings {
    /// Applies the settings that are given. Returns a warning for each that is invalid.
    pub fn update(&mut self, given: &Value) -> Vec<String> {
        let given = given.get(SECTION).unwrap_or(given).as_object().into_iter().flatten();
        let set_or_warn = |(name, value): (&String, &Value)| {
            let expected = self.set(name, value).err()?;
            Some(format!("The setting slide.{name} is {value}, but should be {expected}."))
        };
        given.filter(|(_, value)| !value.is_null()).filter_map(set_or_warn).collect()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), &'static str> {
        match name {
            "timeLimit" => {
                let time =
                    value.as_f64().and_then(|seconds| Limits::time_from_seconds(seconds).ok());
                self.limits.time = time.ok_or("a number of seconds")?;
            }
            "memoryLimit" => {
                let size = value.as_str().and_then(|text| Limits::memory_from_text(text).ok());
                self.limits.memory = size.ok_or("a size such as \"512M\" or \"2G\"")?;
            }
            "threads" => {
                let threads =
                    value.as_u64().filter(|&threads| threads <= Limits::MAX_THREADS.into());
                let threads = threads.ok_or("a whole number from 0 to 1024")? as usize;
                self.limits.threads = if threads == 0 { cores() } else { threads };
            }
            "inlayHints" => self.inlay_hints = value.as_bool().ok_or("true or false")?,
            "codeLens" => self.code_lens = value.as_bool().ok_or("true or false")?,
            _ => {}
        }
        Ok(())
    }
}
