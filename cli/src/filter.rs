//! Sets up the core's filter from packs and a profile file.

use std::path::Path;

use anyhow::{Context, Result};
use softpedal::{Filter, Profile, limits};

use crate::input;
use crate::packs::PackArgs;

/// A filter with every pack, for the reader of `profile` or else for an unknown one.
pub fn load(packs: &PackArgs, profile: Option<&Path>, language: Option<&str>) -> Result<Filter> {
    let mut filter = Filter::new();
    for pack in packs.all()? {
        filter.add_pack(pack);
    }
    if let Some(tag) = language.filter(|tag| filter.pack(tag).is_err()) {
        return Err(packs.unknown_language(tag));
    }
    if let Some(path) = profile {
        let bytes = input::read_at_most(path, limits::PROFILE_BYTES)?;
        filter
            .set_profile(Profile::from_bytes(&bytes).with_context(|| path.display().to_string())?);
    }
    Ok(filter)
}
