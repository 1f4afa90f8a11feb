//! Keys, the pointer and fingers.

#[cfg(not(target_family = "wasm"))]
pub mod alt_gr;
pub mod bindings;
pub mod focus;
pub mod pointer;
pub mod presses;
pub mod touch;
