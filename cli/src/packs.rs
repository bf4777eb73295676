//! The packs that are built in, and those that `--pack` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use softpedal::{Pack, Text, choose_language, limits, primary_tag};

use crate::input;

/// Pack files by language. `build.rs` makes the list from `models/`.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// A file's language is told from about this many of its texts.
const LANGUAGE_SAMPLE: usize = 2000;

#[derive(clap::Args)]
pub struct PackArgs {
    /// A pack to use beside the built-in ones, or in place of the one for its language
    #[arg(long = "pack", value_name = "FILE")]
    pub pack_files: Vec<PathBuf>,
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
        let language = primary_tag(tag).unwrap_or_default();
        let mut named = self.named()?;
        if let Some(at) = named.iter().position(|pack| pack.info.language == language) {
            return Ok(named.swap_remove(at));
        }
        if let Some((_, bytes)) = BUILT_IN.iter().find(|(other, _)| *other == language) {
            return Ok(Pack::from_bytes(bytes)?);
        }
        Err(self.unknown_language(tag))
    }

    /// The pack for the language of two thirds of the texts or more.
    pub fn for_texts<'a>(&self, texts: impl ExactSizeIterator<Item = &'a str>) -> Result<Pack> {
        let packs = self.all()?;
        let known: Vec<_> = packs.iter().map(|pack| &*pack.info.language).collect();
        let step = texts.len().div_ceil(LANGUAGE_SAMPLE).max(1);
        let language_of = |text| choose_language(&Text::new(text), &known, None);
        let found: Vec<_> = texts.step_by(step).map(language_of).collect();
        let count = |language| found.iter().filter(|&&one| one == Some(language)).count();
        let is_of_most = |&language| 3 * count(language) >= 2 * found.len();
        let position = known.iter().position(is_of_most);
        position.map(|at| packs[at].clone()).with_context(|| {
            let known = known.join(", ");
            format!("no pack ({known}) fits most of the texts. Name their language with --language")
        })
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

fn read(path: &Path) -> Result<Pack> {
    let bytes = input::read_at_most(path, limits::PACK_BYTES)?;
    Pack::from_bytes(&bytes).with_context(|| path.display().to_string())
}
