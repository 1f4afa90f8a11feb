//! Rebuilds the program when a lesson is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
}
