//! `merge`.

use super::MERGEABLE;
use crate::cli::store::{Manifest, Shards};
use crate::cli::{Failure, Output, terminal};
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable run virginia --campaigns 10M --shard 1/2 --out shards/1
  sandtable run virginia --campaigns 10M --shard 2/2 --out shards/2
  sandtable merge shards/1 shards/2 --out whole";

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn obey(self) -> Result<(), Failure> {
        let shards = Shards::gather(&self.shards)?;
        let orders = shards.orders();
        let Manifest { command, sandtable: version, .. } = &orders;
        if !orders.is_of_this_build() || version != env!("CARGO_PKG_VERSION") {
            terminal::warn(&format!(
                "these shards were made by sandtable {version}, in another build than this\n  \
                 If this one trains its commanders in another way, it has to play their campaigns again."
            ));
        }
        let merger = MERGEABLE.iter().find(|(name, _)| *name == command);
        let (_, merge) = merger.ok_or_else(|| Failure::input(format!("`{command}` has no shards to merge")))?;
        merge(shards, &self.output)
    }
}
