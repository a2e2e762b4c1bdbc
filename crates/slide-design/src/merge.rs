//! Joins the results of a search's shards, if they are all there.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Deserializer;
use slide_solver::design::{Design, DesignSpec, Shard};
use slide_syntax::listed;

use crate::records;
use crate::spec::{StoredSpec, command_line};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Record {
    Design(DesignRecord),
    Shard {
        search: StoredSpec,
        #[serde(rename = "deal")]
        sharding_version: u32,
        designs: usize,
    },
}

#[derive(Deserialize)]
struct DesignRecord {
    diameter: u32,
    configurations: String,
    components: u64,
    start: String,
    target: String,
}

impl DesignRecord {
    fn design(&self, spec: &DesignSpec) -> Option<Design> {
        Some(Design {
            diameter: self.diameter,
            configurations: self.configurations.parse().ok()?,
            components: self.components.into(),
            start: records::tiling(&self.start, spec)?,
            target: records::tiling(&self.target, spec)?,
        })
    }
}

struct ShardResult {
    /// The file and the line of its `shard` record.
    place: String,
    spec: DesignSpec,
    shard: Shard,
    sharding_version: u32,
    designs: Vec<Design>,
}

/// Takes the name and the text of each file, of which there is at least one.
pub fn shards(files: &[(String, String)]) -> Result<(DesignSpec, Vec<Design>), String> {
    let mut parts = Vec::new();
    for (name, text) in files {
        parts.extend(parts_of(name, text)?);
    }
    join(&parts)
}

/// There is at least one.
fn parts_of(name: &str, text: &str) -> Result<Vec<ShardResult>, String> {
    let (mut parts, mut found) = (Vec::new(), Vec::new());
    for (number, record) in records_in(text) {
        let place = format!("{name}:{number}");
        let foreign = || format!("{place}: this is not the JSON that `design --shard` writes");
        match record.ok_or_else(foreign)? {
            Record::Design(design) => found.push(design),
            Record::Shard { designs, .. } if designs != found.len() => {
                let present = found.len();
                return Err(format!(
                    "{place}: this shard found {designs}, but {present} come before it"
                ));
            }
            Record::Shard { search, sharding_version, .. } => {
                let (spec, shard) = search.to_spec().ok_or_else(foreign)?;
                let designs =
                    found.drain(..).map(|found| found.design(&spec)).collect::<Option<_>>();
                let designs = designs.ok_or_else(foreign)?;
                parts.push(ShardResult { place, spec, shard, sharding_version, designs });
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

/// The records of JSON Lines or of JSON lists, each with the line on which its value ends. The last
/// is `None` if it is no such record.
fn records_in(text: &str) -> Vec<(usize, Option<Record>)> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Records {
        List(Vec<Record>),
        One(Record),
    }

    let (mut stream, mut records) = (Deserializer::from_str(text).into_iter(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    while let Some(value) = stream.next() {
        line += text[counted..stream.byte_offset()].matches('\n').count();
        counted = stream.byte_offset();
        match value {
            Ok(Records::List(list)) => records.extend(list.into_iter().map(|it| (line, Some(it)))),
            Ok(Records::One(record)) => records.push((line, Some(record))),
            Err(_) => {
                records.push((line, None));
                break;
            }
        }
    }
    records
}

fn join(parts: &[ShardResult]) -> Result<(DesignSpec, Vec<Design>), String> {
    let first = &parts[0];
    let mut by_number = BTreeMap::new();
    for part @ ShardResult { place, .. } in parts {
        if (part.spec, part.shard.of) != (first.spec, first.shard.of) {
            let [this, that] = [part, first].map(|part| command_line(&part.spec, Some(part.shard)));
            return Err(format!(
                "{place} is from another search: `{this}`, but {} is `{that}`",
                first.place
            ));
        } else if part.sharding_version != first.sharding_version {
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
    designs.truncate(first.spec.top);
    Ok((first.spec, designs))
}
