//! Writes the JavaScript bindings of a WebAssembly module. The `wasm-bindgen` command would do the same,
//! but must be installed in exactly the version that `Cargo.lock` has.

use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: slide-bindgen module|script INPUT.wasm FOLDER/NAME";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [kind, input, output] = &arguments[..] else { return Err(USAGE.into()) };
    let (folder, name) = output.rsplit_once('/').ok_or(USAGE)?;
    let mut bindgen = Bindgen::new();
    match kind.as_str() {
        "module" => bindgen.web(true)?.omit_default_module_path(false),
        "script" => bindgen.no_modules(true)?,
        _ => return Err(USAGE.into()),
    };
    bindgen.input_path(input).out_name(name).typescript(true).remove_name_section(true);
    Ok(bindgen.generate(Path::new(folder))?)
}
