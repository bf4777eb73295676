//! Stores what was worked out from the answers, so that a cold start reads and fits nothing.
//!
//! A cache is one line with the format, its version and a checksum (XXH3), and then the content:
//! [`binary`] in Base64, or in version 1 JSON.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Filter;
use super::answers::Reading;
use crate::{Answer, Profile, Reader, Source, binary};

const VERSION: u32 = 2;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Cache<'a> {
    release: Cow<'a, str>,
    /// Each with its answer's [`fingerprint`].
    readings: Vec<(u64, Cow<'a, Reading>)>,
    /// Fitted to exactly those readings. Left out while a new pack is replacing them.
    reader: Option<Cow<'a, Reader>>,
}

impl Filter {
    /// What has been worked out from the answers, for [`restore`](Self::restore). It holds no
    /// comment's text.
    pub fn export_cache(&self) -> String {
        let readings = self.readings();
        let cache = Cache {
            release: RELEASE.into(),
            readings: readings
                .map(|(entry, reading)| (fingerprint(&entry.answer), Cow::Borrowed(reading)))
                .collect(),
            reader: (self.stale_languages().is_empty()).then(|| Cow::Borrowed(self.reader())),
        };
        let mut body = BASE64_STANDARD.encode(binary::encode(&cache));
        // In place, as a second copy would add to the wasm memory for good.
        body.insert_str(0, &(header(VERSION, &body) + "\n"));
        body
    }

    /// Like [`set_profile`](Self::set_profile), but faster with a cache of that profile. A cache
    /// that is damaged, or made from other answers or packs, is used as far as it still holds.
    pub fn restore(&mut self, profile: Profile, cache: &str) {
        self.replace_profile(profile);
        if let Some(cache) = decode(cache) {
            self.take_over(cache);
        }
        self.catch_up();
    }

    fn take_over(&mut self, cache: Cache) {
        let is_this_release = cache.release == RELEASE;
        let fitted_to: Vec<_> = cache.readings.iter().map(|(id, _)| *id).collect();
        let mut stored: FxHashMap<_, _> = cache.readings.into_iter().collect();
        let mut found = Vec::with_capacity(fitted_to.len());
        for entry in self.answers.entries_mut() {
            let id = fingerprint(&entry.answer);
            if let Some(reading) = stored.remove(&id) {
                let reading = entry.reading.insert(reading.into_owned());
                reading.pack = reading.pack.filter(|_| is_this_release);
                found.push(id);
            }
        }
        if let Some(reader) = cache.reader.filter(|_| found == fitted_to) {
            self.reader = reader.into_owned().into();
            self.drop_stale_text_terms();
        }
    }
}

fn header(version: u32, body: &str) -> String {
    format!(
        "softpedal-cache {version} {:016x}",
        xxh3_64(body.as_bytes())
    )
}

fn decode(cache: &str) -> Option<Cache<'static>> {
    let (first_line, body) = cache.split_once('\n')?;
    if first_line == header(VERSION, body) {
        return binary::decode(BASE64_STANDARD.decode(body).ok()?.as_slice()).ok();
    }
    (first_line == header(1, body)).then(|| serde_json::from_str(body).ok())?
}

/// Changes with everything that a reading depends on, apart from the pack.
fn fingerprint(answer: &Answer) -> u64 {
    let verdict = u64::from(answer.hide) + 2 * u64::from(answer.source == Source::Deck);
    let language = answer.language.as_deref().unwrap_or_default();
    xxh3_64_with_seed(
        answer.text.as_bytes(),
        xxh3_64_with_seed(language.as_bytes(), verdict),
    )
}
