//! Watches over one training or challenger: its progress bar, Ctrl-C, and its bookmarks in the cache.

use super::{Fingerprint, Host, Progress};
use crate::dice::Key;
use crate::learn::Watch;
use crate::sim::Halt;

/// A bookmark is some megabytes, and the usual training is too short to need one.
const BOOKMARK_EVERY: u64 = 1_000_000;

pub(super) struct Proctor<'a> {
    pub host: &'a dyn Host,
    pub bar: &'a dyn Progress,
    /// Covers all that the learning depends on. Without one, no bookmark is kept.
    pub key: Option<Fingerprint>,
}

impl Proctor<'_> {
    fn shelf(&self, key: Key) -> Option<Fingerprint> {
        Some(self.key?.and_data(&("bookmark", key.number())))
    }
}

impl Watch for Proctor<'_> {
    fn advance(&self, campaigns: u64) -> bool {
        self.bar.advance(campaigns);
        Halt::check().is_ok()
    }

    fn bookmark_every(&self) -> u64 {
        BOOKMARK_EVERY
    }

    fn keep(&self, key: Key, bookmark: &str) {
        if let Some(shelf) = self.shelf(key) {
            self.host.cache(shelf, bookmark);
        }
    }

    fn recall(&self, key: Key) -> Option<String> {
        self.host.cached(self.shelf(key)?)
    }
}
