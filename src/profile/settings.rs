//! What a reader sets by hand.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Category, Error, Result, limits};

/// The dial, the rules and the lists of one reader.
///
/// ```
/// use softpedal::{Category, CategoryRule, Filter, Settings};
///
/// let mut settings = Settings { strictness: 0.5, ..Settings::default() };
/// settings.categories[Category::Profanity] = CategoryRule::Never;
/// settings.words.hide.push("spoiler".into());
///
/// let mut filter = Filter::new();
/// filter.configure(settings)?;
/// assert!(filter.decide("SPOILER: it was the gardener")?.hide);
/// # Ok::<(), softpedal::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// From -1 (hides least) to 1 (hides most).
    pub strictness: f64,
    /// What to do with each kind of comment.
    pub categories: CategoryRules,
    /// Whole words or phrases, in any case or disguise.
    pub words: Lists,
    /// Names in any case, with or without a leading `@` or `u/`.
    pub authors: Lists,
    /// For the extension: how a hidden comment looks.
    pub veil: Veil,
    /// For the extension: the reader's choice, by host.
    pub sites: BTreeMap<String, SiteChoice>,
    /// For the extension: selectors that the reader taught, by host.
    pub taught: BTreeMap<String, Vec<String>>,
}

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        if !(-1.0..=1.0).contains(&self.strictness) {
            let problem = format!("strictness must be from -1 to 1, not {}", self.strictness);
            return Err(Error::InvalidSettings(problem));
        }
        self.words.check()?;
        self.authors.check()?;
        let size = super::pretty_json(self).len();
        limits::check("the settings", size, limits::SETTINGS_BYTES, "bytes")
    }
}

/// Entries that always hide a comment, and entries that always show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lists {
    /// A match hides the comment, also where `show` matches too.
    pub hide: Vec<String>,
    /// A match shows the comment, whatever its score.
    pub show: Vec<String>,
}

impl Lists {
    fn check(&self) -> Result<()> {
        for list in [&self.hide, &self.show] {
            limits::check("a list", list.len(), limits::LIST_ENTRIES, "entries")?;
            let longest = list.iter().map(String::len).max().unwrap_or(0);
            limits::check(
                "an entry of a list",
                longest,
                limits::LIST_ENTRY_BYTES,
                "bytes",
            )?;
        }
        Ok(())
    }
}

/// What to do with one kind of comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CategoryRule {
    /// Hide it whenever it is more likely of this kind than not.
    Always,
    /// Being of this kind is no ground for hiding it.
    Never,
    /// Leave it to the reader's answers.
    #[serde(alias = "learned")]
    Learnt,
}

/// A rule for each [`Category`], which indexes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "RulesByName", into = "RulesByName")]
pub struct CategoryRules([CategoryRule; Category::ALL.len()]);

type RulesByName = BTreeMap<Category, CategoryRule>;

impl Default for CategoryRules {
    fn default() -> Self {
        Self(Category::ALL.map(|category| match category {
            Category::Meta | Category::Advertisement => CategoryRule::Never,
            _ => CategoryRule::Learnt,
        }))
    }
}

impl Index<Category> for CategoryRules {
    type Output = CategoryRule;

    fn index(&self, category: Category) -> &CategoryRule {
        &self.0[category as usize]
    }
}

impl IndexMut<Category> for CategoryRules {
    fn index_mut(&mut self, category: Category) -> &mut CategoryRule {
        &mut self.0[category as usize]
    }
}

impl From<RulesByName> for CategoryRules {
    fn from(named: RulesByName) -> Self {
        let mut rules = Self::default();
        for (category, rule) in named {
            rules[category] = rule;
        }
        rules
    }
}

impl From<CategoryRules> for RulesByName {
    fn from(rules: CategoryRules) -> Self {
        Category::ALL.into_iter().zip(rules.0).collect()
    }
}

/// How the extension shows a hidden comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Veil {
    /// One line in place of the text.
    #[default]
    Collapse,
    /// The text, blurred.
    Blur,
    /// The text, faint.
    Dim,
}

/// Whether the extension filters a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteChoice {
    /// Nothing is hidden there.
    Paused,
    /// It is filtered, even if it is of a kind that is left alone by default.
    Enabled,
}
