//! A search saved in a file. Every later release must be able to resume it.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use slide_solver::design::{Checkpoint, DesignSpec, RankedComponent, Shard};

use super::records::{self, Heading};
use crate::files;

const KIND: &str = "slidec design checkpoint";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stamp {
    #[serde(rename = "type")]
    kind: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    stamp: Stamp,
    search: Heading,
    /// A diameter, and a position from a component that has it.
    leaders: Vec<(u32, String)>,
    finished: BTreeSet<String>,
}

pub struct CheckpointFile<'a> {
    pub path: &'a Path,
    pub brief: DesignSpec,
    pub shard: Shard,
}

impl CheckpointFile<'_> {
    /// A missing or empty file is a search not yet begun. Any other is never overwritten unread.
    pub fn load(&self) -> io::Result<Checkpoint> {
        let bytes = match std::fs::read(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| files::failure("read", self.path, &error))?,
        };
        if bytes.is_empty() {
            return Ok(Checkpoint::default());
        }
        match serde_json::from_slice::<Stamp>(&bytes) {
            Ok(stamp) if stamp.kind == KIND && stamp.version <= VERSION => {}
            Ok(stamp) if stamp.kind == KIND => return Err(self.refusal("is from a later slidec")),
            _ => return Err(self.refusal("is not a checkpoint, or is damaged")),
        }
        let saved: Saved =
            serde_json::from_slice(&bytes).map_err(|error| self.damaged(&error.to_string()))?;
        let (brief, shard) =
            saved.search.meaning().ok_or_else(|| self.damaged("it names no search"))?;
        if (brief, shard) != (self.brief, self.shard) {
            let command =
                records::command_line(&brief, Some(shard).filter(|it| *it != Shard::WHOLE));
            return Err(self.refusal(&format!("is from another search, `{command}`")));
        }
        let leader = |(diameter, picture): &(u32, String)| {
            Some(RankedComponent { diameter: *diameter, tiling: records::tiling(picture, &brief)? })
        };
        let leaders = saved.leaders.iter().map(leader).collect::<Option<_>>();
        let leaders =
            leaders.ok_or_else(|| self.damaged("a board in it does not fit the search"))?;
        Ok(Checkpoint { finished: saved.finished, leaders })
    }

    pub fn save(&self, ledger: &Checkpoint) -> io::Result<()> {
        let leader = |leader: &RankedComponent| (leader.diameter, records::picture(&leader.tiling));
        let saved = Saved {
            stamp: Stamp { kind: KIND.to_owned(), version: VERSION },
            search: Heading::new(&self.brief, self.shard),
            leaders: ledger.leaders.iter().map(leader).collect(),
            finished: ledger.finished.clone(),
        };
        files::write_atomically(self.path, (serde_json::to_string(&saved)? + "\n").as_bytes())
    }

    pub fn damaged(&self, why: &str) -> io::Error {
        self.refusal(&format!("is damaged: {why}"))
    }

    fn refusal(&self, what: &str) -> io::Error {
        io::Error::other(format!("{} {what}; remove it, or name another file", self.path.display()))
    }
}
