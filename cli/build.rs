//! Lists the packs to build in: every `models/LANGUAGE.pack`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../models");
    let mut entries = Vec::new();
    for entry in fs::read_dir(fs::canonicalize("../models")?)? {
        let path = entry?.path();
        if let Some(language) = language_of(&path) {
            entries.push(format!("({language:?}, include_bytes!({path:?}))"));
        }
    }
    entries.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("packs.rs"), format!("&[{}]", entries.join(",")))
}

fn language_of(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".pack")?;
    matches!(stem.len(), 2 | 3).then_some(stem)
}
