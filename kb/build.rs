//! `include_dir` doesn't tell Cargo what it reads.

fn main() {
    println!("cargo::rerun-if-changed=demo");
    println!("cargo::rerun-if-changed=costume");
    println!("cargo::rerun-if-changed=starter");
    println!("cargo::rerun-if-changed=../public");
}
