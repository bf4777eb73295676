//! Errors as the package's callers see them: a code from `js/src/errors.ts`, and a message.

use wasm_bindgen::JsValue;

use crate::{Error, TableError};

/// A failure that left the instance sound, unlike a trap.
#[derive(Debug)]
pub struct Failure {
    /// For programs.
    pub code: &'static str,
    /// For people.
    pub message: String,
}

impl Failure {
    pub(super) fn new(code: &'static str, problem: impl ToString) -> Self {
        let message = problem.to_string();
        Self { code, message }
    }

    pub(super) fn invalid(problem: impl ToString) -> Self {
        Self::new("invalid_argument", problem)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotAPack => "not_a_pack",
            Error::DamagedPack(_) => "damaged_pack",
            Error::NewerPack { .. } => "newer_pack",
            Error::NotAProfile => "not_a_profile",
            Error::DamagedProfile(_) => "damaged_profile",
            Error::NewerProfile { .. } => "newer_profile",
            Error::InvalidSettings(_) => "invalid_argument",
            Error::UnsupportedLanguage { .. } => "unsupported_language",
            Error::PackNeeded(_) => "load_failed",
            Error::TooLarge { .. } => "too_large",
        };
        Self::new(code, error)
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        Self::new("unreadable_table", error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let error = js_sys::Error::new(&failure.message);
        error.set_name("CoreError");
        js_sys::Reflect::set(&error, &"code".into(), &failure.code.into())
            .expect("a new error takes any property");
        error.into()
    }
}
