//! Joins the results of a search's shards, if they are all there.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use serde::Deserialize;
use slide_solver::design::{Design, DesignSpec, Shard};
use slide_syntax::{decode, listed};

use super::records::{self, Heading};
use crate::files;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Record {
    Design(Found),
    Shard { search: Heading, deal: u32, designs: usize },
}

#[derive(Deserialize)]
struct Found {
    diameter: u32,
    configurations: String,
    components: u64,
    start: String,
    target: String,
}

impl Found {
    fn design(&self, brief: &DesignSpec) -> Option<Design> {
        Some(Design {
            diameter: self.diameter,
            configurations: self.configurations.parse().ok()?,
            components: self.components.into(),
            start: records::tiling(&self.start, brief)?,
            target: records::tiling(&self.target, brief)?,
        })
    }
}

struct Part {
    /// The file and the line of its `shard` record.
    place: String,
    brief: DesignSpec,
    shard: Shard,
    deal: u32,
    designs: Vec<Design>,
}

pub fn shards(paths: &[PathBuf]) -> io::Result<(DesignSpec, Vec<Design>)> {
    let mut parts = Vec::new();
    for path in paths {
        let name = files::shown(path);
        let (text, _) = decode(&files::read_bytes(path)?)
            .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
        parts.extend(parts_of(&name, &text).map_err(io::Error::other)?);
    }
    join(&parts).map_err(io::Error::other)
}

/// There is at least one.
fn parts_of(name: &str, text: &str) -> Result<Vec<Part>, String> {
    let (mut parts, mut found) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let place = format!("{name}:{number}");
        let foreign = || format!("{place}: this is not the JSON that `design --shard` writes");
        match serde_json::from_str(line).map_err(|_| foreign())? {
            Record::Design(design) => found.push(design),
            Record::Shard { designs, .. } if designs != found.len() => {
                let present = found.len();
                return Err(format!(
                    "{place}: this shard found {designs}, but {present} come before it"
                ));
            }
            Record::Shard { search, deal, .. } => {
                let (brief, shard) = search.meaning().ok_or_else(foreign)?;
                let designs =
                    found.drain(..).map(|found| found.design(&brief)).collect::<Option<_>>();
                let designs = designs.ok_or_else(foreign)?;
                parts.push(Part { place, brief, shard, deal, designs });
            }
        }
    }
    if parts.is_empty() || !found.is_empty() {
        return Err(format!(
            "{name} does not end with a finished shard; was it cut short, or made without `--shard`?"
        ));
    }
    Ok(parts)
}

fn join(parts: &[Part]) -> Result<(DesignSpec, Vec<Design>), String> {
    let first = &parts[0];
    let mut by_number = BTreeMap::new();
    for part @ Part { place, .. } in parts {
        if (part.brief, part.shard.of) != (first.brief, first.shard.of) {
            let [this, that] =
                [part, first].map(|part| records::command_line(&part.brief, Some(part.shard)));
            return Err(format!(
                "{place} is from another search: `{this}`, but {} is `{that}`",
                first.place
            ));
        } else if part.deal != first.deal {
            return Err(format!(
                "{place} and {} are from versions of slidec that split a search differently",
                first.place
            ));
        } else if let Some(earlier) = by_number.insert(part.shard.number, place) {
            return Err(format!(
                "shard {} is there twice: {earlier} and {place}",
                part.shard.number
            ));
        }
    }
    let (of, absent) = (first.shard.of, first.shard.of - by_number.len());
    if absent > 0 {
        let missing = (1..=of).filter(|number| !by_number.contains_key(number));
        let named = missing.take(10).map(|number| number.to_string());
        let missing =
            listed(named.chain((absent > 10).then(|| format!("{} more", absent - 10))), "and");
        let (noun, verb) = if absent == 1 { ("shard", "is") } else { ("shards", "are") };
        return Err(format!("{noun} {missing} of {of} {verb} missing"));
    }
    let mut designs: Vec<Design> = parts.iter().flat_map(|part| part.designs.clone()).collect();
    designs.sort_by_cached_key(Design::rank);
    designs.dedup();
    designs.truncate(first.brief.top);
    Ok((first.brief, designs))
}
