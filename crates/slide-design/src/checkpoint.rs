//! A search saved in a file. Every later release must be able to resume it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use slide_solver::design::{Checkpoint, DesignSpec, RankedComponent, Shard};

use crate::records;
use crate::spec::{StoredSpec, command_line};

const KIND: &str = "slidec design checkpoint";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct FormatVersion {
    #[serde(rename = "type")]
    kind: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    format: FormatVersion,
    search: StoredSpec,
    /// A diameter, and a position from a component that has it.
    #[serde(rename = "leaders")]
    best_components: Vec<(u32, String)>,
    finished: BTreeSet<String>,
}

/// An empty file is a search not yet begun. The error completes a sentence about the file.
pub fn read(bytes: &[u8], spec: &DesignSpec, shard: Shard) -> Result<Checkpoint, String> {
    if bytes.is_empty() {
        return Ok(Checkpoint::default());
    }
    match serde_json::from_slice::<FormatVersion>(bytes) {
        Ok(format) if format.kind == KIND && format.version <= VERSION => {}
        Ok(format) if format.kind == KIND => return Err("is from a later slidec".to_owned()),
        _ => return Err("is not a checkpoint, or is damaged".to_owned()),
    }
    let saved: Saved =
        serde_json::from_slice(bytes).map_err(|error| format!("is damaged: {error}"))?;
    let (saved_spec, saved_shard) =
        saved.search.to_spec().ok_or("is damaged: it names no search")?;
    if (saved_spec, saved_shard) != (*spec, shard) {
        let command = command_line(&saved_spec, Some(saved_shard).filter(|it| *it != Shard::WHOLE));
        return Err(format!("is from another search, `{command}`"));
    }
    let component = |(diameter, picture): &(u32, String)| {
        Some(RankedComponent { diameter: *diameter, tiling: records::tiling(picture, spec)? })
    };
    let best_components = saved.best_components.iter().map(component).collect::<Option<_>>();
    let best_components =
        best_components.ok_or("is damaged: a board in it does not fit the search")?;
    Ok(Checkpoint { finished: saved.finished, best_components })
}

pub fn write(checkpoint: &Checkpoint, spec: &DesignSpec, shard: Shard) -> String {
    let component = |it: &RankedComponent| (it.diameter, records::picture(&it.tiling));
    let saved = Saved {
        format: FormatVersion { kind: KIND.to_owned(), version: VERSION },
        search: StoredSpec::new(spec, shard),
        best_components: checkpoint.best_components.iter().map(component).collect(),
        finished: checkpoint.finished.clone(),
    };
    slide_api::json_line(&saved) + "\n"
}
