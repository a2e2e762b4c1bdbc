#![no_main]

#[path = "../../crates/slide-check/tests/any_text/importing.rs"]
mod importing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((text, _)) = slide_syntax::decode(bytes) {
        importing::assert_refused_or_faithful(&text);
    }
});
