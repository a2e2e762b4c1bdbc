//! slidec in WebAssembly. Internal to `slidec`: nothing here is a stable interface.
//!
//! `library` is the native part of the npm package, and `playground` serves `editors/web`. Options
//! and results cross as JSON, and the TypeScript on the other side gives them their types.

mod clock;
pub mod library;
pub mod playground;
