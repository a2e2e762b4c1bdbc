//! A puzzle's verdict, counts and blocks.

use std::sync::Arc;

use slide_check::describe::{self, counted, grouped};
use slide_check::{Entry, Verdict};
use slide_model::Statistic;
use slide_solver::Question;

use crate::features::markdown::escaped;
use crate::searches::Searches;
use crate::snapshot::Snapshot;

pub fn summary(
    snapshot: &Snapshot,
    index: usize,
    entry: &Entry,
    searches: &Arc<Searches>,
) -> Option<String> {
    let (puzzle, order) = entry.puzzle.as_ref().zip(snapshot.order(index))?;
    let metric = entry.own_metric();
    let questions = vec![Question::Statistic(Statistic::States), Question::Overview(metric)];
    let asked = searches.order(&entry.name, puzzle, questions);
    searches.glance(&asked, Some(order));
    // Asked first, or a search that ends in between would seem to have given up.
    let (searching, counting) = (searches.is_open(order), searches.is_open(&asked));
    let (report, findings) = (snapshot.report(index, entry), order.study.findings());

    let verdict = match report.verdict {
        Verdict::Solvable => "solvable".to_owned(),
        Verdict::Unsolvable => {
            format!("unsolvable: {}", report.reason.as_deref().unwrap_or_default())
        }
        Verdict::Undecided if searching => "searching…".to_owned(),
        Verdict::Undecided => "undecided within the limits".to_owned(),
        Verdict::NoTarget | Verdict::Invalid => "no target".to_owned(),
    };
    let mut facts: Vec<String> = report
        .counts
        .iter()
        .map(|(metric, count)| format!("{metric} moves: **{count}**"))
        .collect();
    facts.push(
        match (
            findings.statistic(Statistic::States),
            findings.limit(Question::Statistic(Statistic::States)),
        ) {
            (Some(states), _) => format!("reachable states: **{}**", grouped(states)),
            (None, Some(limit)) if !counting => {
                format!("reachable states: not counted, as {}", describe::limit(limit))
            }
            (None, _) => "reachable states: still counting…".to_owned(),
        },
    );
    for statistic in [Statistic::Configurations, Statistic::Components, Statistic::Diameter(metric)]
    {
        let name = match statistic {
            Statistic::Diameter(metric) => format!("diameter in {metric} moves"),
            _ => statistic.name().to_owned(),
        };
        facts.extend(
            findings.statistic(statistic).map(|value| format!("{name}: **{}**", grouped(value))),
        );
    }
    if counting && findings.statistic(Statistic::States).is_some() {
        facts.push("the whole graph: still counting…".to_owned());
    }

    let mut parts = vec![
        format!("**{}**: {verdict}", escaped(&entry.name)),
        facts.iter().map(|fact| format!("- {fact}")).collect::<Vec<String>>().join("\n"),
        describe::board(puzzle),
    ];
    if let Some(search) = searches.activity_of(&order.study) {
        let states = counted(search.progress.states(), "state");
        parts.push(format!(
            "*Still searching: depth {}, {states} so far.*",
            search.progress.depth()
        ));
    }
    let about = &entry.about;
    let tags = Some(about.tags.join(", ")).filter(|tags| !tags.is_empty());
    let described = [
        ("Author", &about.author),
        ("Source", &about.source),
        ("Tags", &tags),
        ("Note", &about.note),
    ];
    parts.extend(described.into_iter().filter_map(|(title, text)| {
        Some(format!("{title}: {}", escaped(&text.as_ref()?.replace('\n', " "))))
    }));
    Some(parts.join("\n\n"))
}
