//! Writes the JavaScript bindings of the module. The `build` script runs this from the repository's
//! root. The `wasm-bindgen` command would do the same, but must be installed in exactly the version
//! that `Cargo.lock` has.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Bindgen::new()
        .input_path("target/wasm/wasm32-unknown-unknown/wasm/slide_wasm.wasm")
        .out_name("slidec")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate("crates/slide-wasm/generated")?;
    Ok(())
}
