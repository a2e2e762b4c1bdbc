//! A generated level as `.slide` text.

use std::collections::HashSet;

use slide_check::{Code, Diagnostic, Document, Entry};
use slide_model::{BlockSpec, CanonicalForm, Claim, Interval, Label, Metric, Puzzle, Statistic};
use slide_solver::graph::has_graph;
use slide_write::{PuzzleSource, letter_name};

use super::options::GenerateOptions;

/// A target that places more blocks than this is easier to read as a drawing.
const MAX_CONDITIONS: usize = 3;

pub struct LevelWriter<'a> {
    pub entry: &'a Entry,
    pub template: &'a Puzzle,
    pub options: &'a GenerateOptions,
}

impl LevelWriter<'_> {
    pub fn text(&self, index: usize, level: &Puzzle, moves: u32) -> String {
        let metrics = &self.entry.metrics;
        let defaults: &[Metric] = if level.has_group_rules() {
            &[Metric::Unit]
        } else {
            &[Metric::Unit, Metric::Straight, Metric::Finger]
        };
        let has_default_metrics = metrics == defaults;
        let metric = self.entry.own_metric();
        let mut claims = vec![Claim::Moves(metric, Interval::exactly(moves))];
        if self.options.variety.has_unique_solution && has_graph(level, metric) {
            claims.push(Claim::Graph(Statistic::Solutions(metric), Interval::exactly(1_u8)));
        }
        let source = PuzzleSource {
            metrics: if has_default_metrics { Vec::new() } else { metrics.clone() },
            claims,
            max_conditions: MAX_CONDITIONS,
            target_names: self.entry.target_names.clone(),
            ..self.options.naming.source("Level", index, self.renamed(level))
        };
        source.text()
    }

    /// Whether the level's text is free of mistakes and means the same. It is not if, for example,
    /// no block that may pass the board's gates is left.
    pub fn can_write(&self, level: &Puzzle) -> bool {
        let entry = Document::new(self.text(0, level, 1), "").entry(0);
        let form = |puzzle: &Puzzle| {
            CanonicalForm::of(&puzzle.without_unused_labels(), self.entry.own_metric())
        };
        let is_inherited = |found: &Diagnostic| {
            found.code == Code::BlockedExit
                && self.entry.diagnostics.iter().any(|it| it.code == found.code)
        };
        entry.diagnostics.iter().all(is_inherited)
            && entry.puzzle.as_ref().map(form) == Some(form(level))
    }

    /// The search does not tell interchangeable blocks apart, so the names that the target mentions
    /// are given out again. Unless the blocks are the template's, the others get letters in reading order.
    fn renamed(&self, level: &Puzzle) -> Puzzle {
        let mut specs = level.specs_at(level.start());
        specs.sort_by_key(|spec| spec.corner + spec.class.shape.cells()[0]);
        let mentioned: HashSet<&String> = self.entry.target_names.iter().collect();
        let mut is_named = vec![false; specs.len()];
        let originals = self.template.specs_at(self.template.start());
        for original in
            originals.iter().filter(|it| it.label != Label::Named && mentioned.contains(&it.name))
        {
            let can_stand_in = |&index: &usize| {
                let BlockSpec { class, label, corner, .. } = &specs[index];
                !is_named[index]
                    && (class, label) == (&original.class, &original.label)
                    && class.lane(*corner) == class.lane(original.corner)
            };
            let Some(chosen) = (0..specs.len()).find(can_stand_in) else { continue };
            let old_name = std::mem::replace(&mut specs[chosen].name, original.name.clone());
            is_named[chosen] = true;
            if let Some(other) =
                (0..specs.len()).find(|&it| !is_named[it] && specs[it].name == original.name)
            {
                specs[other].name = old_name;
            }
        }
        if !self.options.same_blocks && !self.options.near {
            let is_wanted = level.named_classes();
            // Tiles match by their names, and there is only one pusher among passive blocks.
            let keeps_name = |block: &&slide_model::Block| {
                let class = &level.classes()[block.class];
                block.label == Label::Named && is_wanted[block.class]
                    || class.matches
                    || class.push_limit > 0 && level.only_choice().is_some()
            };
            let wanted = level.blocks().iter().filter(keeps_name);
            let labels: HashSet<&String> = wanted.map(|block| &block.name).collect();
            let mut letters =
                (0..).map(letter_name).filter(|it| !labels.contains(it) && !mentioned.contains(it));
            let mut rename = |spec: &mut BlockSpec| {
                if !labels.contains(&spec.name) {
                    spec.name = letters.next().unwrap_or_default();
                }
            };
            specs
                .iter_mut()
                .zip(is_named)
                .filter(|(_, is_named)| !is_named)
                .for_each(|(spec, _)| rename(spec));
            specs
                .iter_mut()
                .flat_map(|spec| &mut spec.inner)
                .for_each(|inner| inner.for_each_layer(&mut rename));
        }
        level.with_blocks(specs).expect("every class that the target names is unchanged")
    }
}
