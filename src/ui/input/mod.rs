//! Keys, the pointer and fingers.

pub mod bindings;
pub mod focus;
pub mod pointer;
pub mod presses;
pub mod touch;
