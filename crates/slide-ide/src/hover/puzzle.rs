//! A puzzle's verdict, counts and blocks.

use std::sync::Arc;

use slide_check::{Entry, Verdict, describe};
use slide_model::Statistic;
use slide_solver::Question;
use slide_solver::graph::{Structure, has_graph};
use slide_syntax::{Span, counted, grouped, in_runs};

use super::content::Hover;
use crate::markdown::{bullet_list, escaped};
use crate::query::{Query, SEARCH_FAILED, SearchResults};
use crate::snapshot::Snapshot;

pub fn hover(
    snapshot: &Snapshot,
    index: usize,
    entry: &Entry,
    span: Span,
    results: &dyn SearchResults,
) -> Option<Hover> {
    let (puzzle, check_query) = entry.puzzle.as_ref().zip(snapshot.check_query(index))?;
    let metric = entry.own_metric();
    // The structure comes first, since it gives up soon on a large puzzle and the count of states does not.
    let structure =
        (entry.has_target() && has_graph(puzzle, metric)).then_some(Question::Structure(metric));
    let of_graph = [Question::Statistic(Statistic::States), Question::Overview(metric)];
    let questions = Vec::from_iter(structure.into_iter().chain(of_graph));
    let graph_query = Query::new(&entry.name, puzzle.clone(), questions);
    // These are read before the findings, or a search that ends in between would seem to have failed.
    let is_searching = results.is_pending(check_query);
    let is_counting = results.is_pending(&graph_query);
    let report = snapshot.report(index, entry, results);
    let findings = results.findings(check_query.puzzle_id);

    let verdict = match report.verdict {
        Verdict::Solvable => "solvable".to_owned(),
        Verdict::Unsolvable => {
            format!("unsolvable: {}", report.reason.as_deref().unwrap_or_default())
        }
        Verdict::Undecided if results.has_failed(check_query.puzzle_id) => SEARCH_FAILED.to_owned(),
        Verdict::Undecided if is_searching => "searching…".to_owned(),
        Verdict::Undecided => "undecided within the limits".to_owned(),
        Verdict::NoTarget | Verdict::Invalid => "no target".to_owned(),
    };
    let mut facts: Vec<String> = report
        .counts
        .iter()
        .filter(|(_, count)| !count.is_unknown())
        .map(|(metric, count)| format!("{}: **{count}**", metric.plural()))
        .collect();
    if let Some(Structure { distinct_solutions, bottlenecks, .. }) = findings.structure(metric) {
        facts.extend(
            distinct_solutions.iter().map(|it| format!("distinct solutions: **{}**", grouped(it))),
        );
        facts.push(match bottlenecks[..] {
            [] => "bottlenecks: **none**".to_owned(),
            [only] => format!("bottlenecks: after move **{only}**"),
            _ => format!("bottlenecks: after moves **{}**", in_runs(bottlenecks)),
        });
    }
    facts.push(
        match (
            findings.statistic(Statistic::States),
            findings.limit(Question::Statistic(Statistic::States)),
        ) {
            (Some(states), _) => format!("reachable states: **{}**", grouped(states)),
            (None, Some(limit)) if !is_counting => {
                format!("reachable states: not counted, as {}", describe::limit(limit))
            }
            _ if results.has_failed(check_query.puzzle_id) => {
                "reachable states: not counted".to_owned()
            }
            (None, _) => "reachable states: still counting…".to_owned(),
        },
    );
    for statistic in [Statistic::Configurations, Statistic::Components, Statistic::Diameter(metric)]
    {
        let name = match statistic {
            Statistic::Diameter(metric) => format!("diameter in {}", metric.plural()),
            _ => statistic.name().to_owned(),
        };
        facts.extend(
            findings.statistic(statistic).map(|value| format!("{name}: **{}**", grouped(value))),
        );
    }
    if is_counting && findings.statistic(Statistic::States).is_some() {
        facts.push("the whole graph: still counting…".to_owned());
    }

    let mut parts = vec![
        format!("**{}**: {verdict}", escaped(&entry.name)),
        bullet_list(&facts),
        describe::board(puzzle),
    ];
    if let Some(progress) = results.progress(check_query.puzzle_id) {
        let states = counted(progress.states(), "state");
        parts.push(format!("*Still searching: depth {}, {states} so far.*", progress.depth()));
    }
    let metadata = &entry.metadata;
    let tags = Some(metadata.tags.join(", ")).filter(|tags| !tags.is_empty());
    let fields = [
        ("Author", &metadata.author),
        ("Source", &metadata.source),
        ("Tags", &tags),
        ("Note", &metadata.note),
    ];
    parts.extend(fields.into_iter().filter_map(|(title, text)| {
        Some(format!("{title}: {}", escaped(&text.as_ref()?.replace('\n', " "))))
    }));
    Some(Hover {
        span,
        markdown: parts.join("\n\n"),
        queries: vec![Arc::clone(check_query), graph_query],
        is_pending: is_searching || is_counting,
    })
}
