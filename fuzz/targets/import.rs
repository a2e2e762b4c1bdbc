#![no_main]

use std::sync::LazyLock;

#[path = "../../crates/slide-check/tests/any_text/importing.rs"]
mod importing;

/// The name of the one importer to try, if there is one.
static ONLY: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("IMPORTER").ok());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((text, _)) = slide_syntax::decode(bytes) {
        importing::assert_refused_or_faithful(&text, |it| ONLY.iter().all(|only| only == it));
    }
});
