//! What a long spell of learning needs from outside.

use crate::dice::Key;

/// Every method has a default that does without, so `()` will do for a short one.
pub(crate) trait Watch: Sync {
    /// Hears of campaigns as they are finished, and says whether to go on.
    fn advance(&self, _campaigns: u64) -> bool {
        true
    }

    /// About how many campaigns may pass between two bookmarks.
    fn bookmark_every(&self) -> u64 {
        u64::MAX
    }

    /// Keeps all that has been learnt so far. The key tells apart the parts of one training.
    fn keep(&self, _key: Key, _bookmark: &str) {}

    /// What was last kept under this key for the very same training, if anything.
    fn recall(&self, _key: Key) -> Option<String> {
        None
    }
}

impl Watch for () {}

/// A function only hears of campaigns.
impl<F: Fn(u64) -> bool + Sync> Watch for F {
    fn advance(&self, campaigns: u64) -> bool {
        self(campaigns)
    }
}
