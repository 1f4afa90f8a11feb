//! Rebuilds the program when a lesson is changed, added or removed, and sizes Python's stack in a browser.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bin=python=-zstack-size={}", 16 << 20);
    }
}
