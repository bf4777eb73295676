//! The format of recipes and of the corpus lists that they name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use softpedal::{Category, Priors, TableFormat};

use crate::input;

const RECIPE_BYTES: usize = 1 << 20;

pub fn is_recipe(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// How to build one pack. Its paths start at the recipe's folder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub language: String,
    pub licence: String,
    corpora: Vec<PathBuf>,
    #[serde(default)]
    tests: Vec<PathBuf>,
    pub contrast: Option<PathBuf>,
    pub model_labels: Option<PathBuf>,
    pub deck: PathBuf,
    pub categories: Vec<Category>,
    pub threshold: f32,
    /// The fast stage's log-odds between which the encoder reads a text too.
    pub band: [f32; 2],
    /// Maps the log-odds, the threshold and the band from the corpora's labels to real readers.
    pub rescale: Option<Rescale>,
    #[serde(default)]
    pub priors: Priors,
    #[serde(skip)]
    folder: PathBuf,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rescale {
    pub scale: f32,
    pub shift: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CorpusList {
    corpus: Vec<Corpus>,
}

/// One published data set.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    pub name: String,
    pub licence: String,
    pub credit: String,
    #[serde(rename = "file")]
    pub files: Vec<DataFile>,
    #[serde(rename = "reading")]
    pub readings: Vec<Reading>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataFile {
    /// From the data folder.
    pub path: PathBuf,
    pub url: String,
    pub sha256: String,
    pub format: Option<TableFormat>,
    #[serde(default)]
    pub no_header: bool,
    #[serde(default)]
    pub no_quoting: bool,
}

/// One way from a corpus's rows to examples. `keep`, `text` and the labels are Jinja expressions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    /// File names; all of the corpus's files if there are none.
    #[serde(default)]
    pub files: Vec<String>,
    /// The matching rows of other files, as the list `joined`.
    #[serde(default)]
    pub join: Vec<Join>,
    /// A column with a list, whose items are the rows.
    pub each: Option<String>,
    pub keep: Option<String>,
    pub text: String,
    pub hide: Option<String>,
    #[serde(default)]
    pub categories: BTreeMap<Category, String>,
    pub moderator: Option<String>,
    pub weight: Option<f32>,
    #[serde(default)]
    pub offset: f32,
    #[serde(default)]
    pub doubt: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Join {
    pub file: String,
    /// The column that both files have. Without one, rows match by position.
    pub on: Option<String>,
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            ..read_toml(path)?
        })
    }

    pub fn path(&self, relative: &Path) -> PathBuf {
        self.folder.join(relative)
    }

    pub fn corpora(&self) -> Result<Vec<Corpus>> {
        self.read_lists(&self.corpora)
    }

    pub fn tests(&self) -> Result<Vec<Corpus>> {
        self.read_lists(&self.tests)
    }

    fn read_lists(&self, lists: &[PathBuf]) -> Result<Vec<Corpus>> {
        let mut corpora = Vec::new();
        for list in lists {
            corpora.extend(read_toml::<CorpusList>(&self.path(list))?.corpus);
        }
        Ok(corpora)
    }
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = input::read_at_most(path, RECIPE_BYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    toml::from_str(&text).with_context(|| path.display().to_string())
}
