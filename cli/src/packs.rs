//! The packs that are built in, and those that `--pack` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use softpedal::{Pack, limits};

use crate::input;

/// Pack files by language. `build.rs` makes the list from `models/`.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

#[derive(clap::Args, Clone, Default)]
pub struct PackArgs {
    /// A pack to use beside the built-in ones, or in place of the one for its language
    #[arg(long = "pack", value_name = "FILE")]
    pack_files: Vec<PathBuf>,
}

impl PackArgs {
    /// One pack for each language, the named files first.
    pub fn all(&self) -> Result<Vec<Pack>> {
        let mut packs = self.named()?;
        for (language, bytes) in BUILT_IN {
            if !packs.iter().any(|pack| pack.info.language == *language) {
                packs.push(Pack::from_bytes(bytes)?);
            }
        }
        Ok(packs)
    }

    /// The pack for `language` if one is given, and else [`all`](Self::all).
    pub fn only_or_all(&self, language: Option<&str>) -> Result<Vec<Pack>> {
        language.map_or_else(|| self.all(), |tag| Ok(vec![self.for_language(tag)?]))
    }

    /// The pack for a tag such as `de` or `de-AT`.
    pub fn for_language(&self, tag: &str) -> Result<Pack> {
        let language = primary_language(tag);
        let mut named = self.named()?;
        if let Some(at) = named.iter().position(|pack| pack.info.language == language) {
            return Ok(named.swap_remove(at));
        }
        if let Some((_, bytes)) = BUILT_IN.iter().find(|(other, _)| *other == language) {
            return Ok(Pack::from_bytes(bytes)?);
        }
        Err(self.unknown_language(tag))
    }

    pub fn unknown_language(&self, tag: &str) -> anyhow::Error {
        let packs = self.all().unwrap_or_default();
        let known: Vec<_> = packs.iter().map(|pack| &*pack.info.language).collect();
        let known = known.join(", ");
        anyhow!("there is no pack for the language {tag:?}; choose one of {known}, or give --pack")
    }

    fn named(&self) -> Result<Vec<Pack>> {
        let mut packs = Vec::<Pack>::new();
        for path in &self.pack_files {
            let pack = read(path)?;
            let language = &pack.info.language;
            ensure!(
                packs.iter().all(|other| other.info.language != *language),
                "{} is a second pack for the language {language:?}; give only one",
                path.display()
            );
            packs.push(pack);
        }
        Ok(packs)
    }
}

/// `de` for `de-AT`.
pub fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or(tag).to_lowercase()
}

/// Opens a pack file.
pub fn read(path: &Path) -> Result<Pack> {
    let bytes = input::read_at_most(path, limits::PACK_BYTES)?;
    Pack::from_bytes(&bytes).with_context(|| path.display().to_string())
}
