//! A comment with what is known about it.

/// What a [`Filter`](crate::Filter) judges. A bare `&str` converts into one.
///
/// ```
/// use softpedal::{Comment, Filter};
///
/// let comment = Comment { author: Some("@sam"), ..Comment::new("Bonjour à tous") };
/// assert_eq!(Filter::new().decide(comment)?.language, None);
/// # Ok::<(), softpedal::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Comment<'a> {
    /// As it was written.
    pub text: &'a str,
    /// For the reader's lists of authors.
    pub author: Option<&'a str>,
    /// Forces this language, such as `en` or `de-AT`, whatever the text looks like.
    pub language: Option<&'a str>,
    /// The language of the surrounding page. It only settles texts that could be either.
    pub page_language: Option<&'a str>,
}

impl<'a> Comment<'a> {
    /// A comment of which only the text is known.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub(super) fn forced_language(&self) -> Option<String> {
        self.language.and_then(primary_tag)
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Comment<'a> {
    fn from(text: &'a T) -> Self {
        Self::new(text.as_ref())
    }
}

/// The language that a tag stands for, as packs and decisions name it. A blank tag has none.
///
/// ```
/// assert_eq!(softpedal::primary_tag("DE_at").as_deref(), Some("de"));
/// ```
pub fn primary_tag(tag: &str) -> Option<String> {
    /// BCP 47's bound on a subtag.
    const LONGEST: usize = 8;
    let letters = tag.trim().chars().take_while(|c| !matches!(c, '-' | '_'));
    let primary: String = (letters.take(LONGEST).map(|c| c.to_ascii_lowercase())).collect();
    (!primary.is_empty()).then_some(primary)
}
