//! A graph's figures, for people.

use slide_api::{Analysis, Board, TargetDistances};
use slide_render::{Diagram, side_by_side};
use slide_syntax::{counted, grid_lines, grouped, in_runs, printable};

use super::style::{self, Palette};

const WIDTH: usize = 76;
const MAX_SIZES: usize = 12;
const MAX_PAIRS: usize = 12;
/// A longer chart is set in columns.
const CHART_ROWS: usize = 24;
const CHART_COLUMNS: usize = 3;

/// `blocks` describes the puzzle's board and blocks.
pub fn for_people(analysis: &Analysis, blocks: &str, palette: Palette) -> String {
    let name = palette.paint(style::STRONG, &printable(&analysis.name));
    let heading = format!(
        "{name}, in {} moves\n  {}\n",
        analysis.metric,
        palette.paint(style::FAINT, blocks)
    );
    let sections = [
        size(analysis).filter(|_| !analysis.reachable),
        start(analysis),
        idle(analysis),
        diameter(analysis),
    ];
    let sections = sections.into_iter().flatten().map(|text| indented(&text));
    [heading].into_iter().chain(sections).collect::<Vec<String>>().join("\n")
}

fn size(analysis: &Analysis) -> Option<String> {
    let mut text = match (&analysis.configurations, &analysis.configurations_at_least) {
        (Some(count), _) => counted(count, "configuration"),
        (None, count) => format!("At least {}", counted(count.as_ref()?, "configuration")),
    };
    text.extend(analysis.components.iter().map(|n| format!(" in {}", counted(n, "component"))));
    let is_split = |sizes: &&Vec<(u32, u32)>| sizes[0].1 > 1 || sizes.len() > 1;
    let Some(sizes) = analysis.component_sizes.as_ref().filter(is_split) else {
        return Some(text + ".\n");
    };
    text += &format!(":\n{}.\n", size_list(sizes));
    text.extend(
        analysis
            .states
            .iter()
            .map(|it| format!("The start is in one with {}.\n", counted(it, "state"))),
    );
    text.extend(analysis.target_component_sizes.iter().map(|sizes| {
        match sizes.iter().map(|&(_, count)| count).sum::<u32>() {
            0 => "The target is met in none.\n".to_owned(),
            count => format!(
                "The target is met in {}:\n{}.\n",
                counted(count, "component"),
                size_list(sizes)
            ),
        }
    }));
    Some(text)
}

fn size_list(sizes: &[(u32, u32)]) -> String {
    let (shown, rest) = sizes.split_at(sizes.len().min(MAX_SIZES));
    let size =
        |&(size, count): &(u32, u32)| format!("{} with {}", grouped(count), counted(size, "state"));
    let mut words: Vec<String> = shown.iter().map(size).collect();
    let smaller: u32 = rest.iter().map(|(_, count)| count).sum();
    words.extend((smaller > 0).then(|| format!("and {} smaller", grouped(smaller))));
    let lines: Vec<String> = words.chunks(3).map(|line| line.join(", ")).collect();
    format!("  {}", lines.join(",\n  "))
}

fn start(analysis: &Analysis) -> Option<String> {
    let states =
        analysis.states.as_ref().map(|it| format!("The start reaches {}", counted(it, "state")));
    let (target, mut text) = match (&analysis.target, states) {
        (None, states) => return Some(states? + ".\n"),
        (Some(None), None) => return Some("The start cannot reach the target.\n".to_owned()),
        (Some(None), Some(states)) => return Some(states + ", and none meets the target.\n"),
        (Some(Some(target)), None) => (target, "The start".to_owned()),
        (Some(Some(target)), Some(states)) => {
            let dead_ends = analysis.dead_ends.map(|count| {
                format!(
                    ", among them {}, from which the target is lost",
                    counted(count, "dead end")
                )
            });
            (target, format!("{states}{}.\nIt", dead_ends.unwrap_or_default()))
        }
    };
    text += &format!(" is {} from the target", counted(target.moves, "move"));
    text.extend(
        target
            .optimal_solutions
            .iter()
            .map(|it| format!(", and has {}", counted(it, "optimal solution"))),
    );
    text += ".\n";
    text.extend(structure(target));
    text.extend(target.distances.iter().map(|layers| {
        format!("\nStates at each distance from the target:\n\n{}", indented(&chart(layers)))
    }));
    text.extend(hardest(target).map(|words| format!("\n{words}")));
    Some(text)
}

fn structure(target: &TargetDistances) -> Option<String> {
    let bottlenecks = match &target.bottlenecks.as_ref()?[..] {
        [] => "There is no bottleneck that every shortest solution passes through.".to_owned(),
        [only] => format!("Every shortest solution is in the same state after move {only}."),
        all => {
            format!("Every shortest solution is in the same state after moves {}.", in_runs(all))
        }
    };
    let solutions = match &target.distinct_solutions {
        Some(count) => format!(
            "Apart from the order of moves, it has {}.",
            counted(count, "distinct solution")
        ),
        None => "Its distinct solutions are very many; `--only structure` tries to count them."
            .to_owned(),
    };
    Some(format!("{solutions}\n{bottlenecks}\n"))
}

fn hardest(target: &TargetDistances) -> Option<String> {
    let (board, moves) = target.hardest_start.as_ref().zip(target.hardest_moves)?;
    let these = if target.has_farther_states {
        "those that leave the gates empty and every block on the board"
    } else {
        "them"
    };
    Some(match moves > target.moves {
        true => format!(
            "The hardest start among {these} takes {}:\n\n{}",
            counted(moves, "move"),
            indented(&grid_lines(&board.rows()).join("\n"))
        ),
        false => format!("This is the hardest start among {these}.\n"),
    })
}

fn idle(analysis: &Analysis) -> Option<String> {
    Some(match analysis.idle_blocks.as_ref()?.as_deref() {
        None => "The puzzle is unsolvable, so no block can be called idle.\n".to_owned(),
        Some([]) => "No block is idle: taking any away would change the optimum.\n".to_owned(),
        Some(names) => format!(
            "{}, which could each be taken away with no change in the optimum:\n  {}\n",
            counted(names.len(), "idle block"),
            printable(&names.join(" "))
        ),
    })
}

fn diameter(analysis: &Analysis) -> Option<String> {
    let (diameter, pairs) = analysis.diameter.zip(analysis.extremal_pairs.as_ref())?;
    let more = if analysis.more_extremal_pairs == Some(true) { "more than " } else { "" };
    let is_split = analysis.components.as_ref().is_some_and(|count| count.to_u64() != Some(1));
    let heading = format!(
        "The diameter{} is {}",
        if is_split { ", over all components," } else { "" },
        counted(diameter, "move")
    );
    if pairs.is_empty() {
        return Some(format!("{heading}: no block can move.\n"));
    }
    let diagram = |(number, pair): (usize, &[Board; 2])| {
        let [near, far] = pair.each_ref().map(|end| grid_lines(&end.rows()));
        Diagram::joined(format!("pair {number}"), &near, "↔", &far)
    };
    let diagrams: Vec<Diagram> = (1..).zip(pairs).take(MAX_PAIRS).map(diagram).collect();
    let rest = (pairs.len() > MAX_PAIRS).then_some("\n`--format json` lists more of them.\n");
    Some(format!(
        "{heading}, with {more}{}.\nInterchangeable blocks are lettered afresh in each picture:\n\n{}{}",
        counted(pairs.len(), "extremal pair"),
        indented(&side_by_side(&diagrams, WIDTH)),
        rest.unwrap_or_default()
    ))
}

fn chart(layers: &[u32]) -> String {
    let columns = layers.len().div_ceil(CHART_ROWS).min(CHART_COLUMNS);
    let most = layers.iter().copied().max().unwrap_or(1);
    let (distance_width, count_width) = ((layers.len() - 1).to_string().len(), grouped(most).len());
    let bar_width =
        (WIDTH / columns).min(48).saturating_sub(distance_width + count_width + 6).max(1);
    let row = |(distance, &count): (usize, &u32)| {
        let eighths = (8 * bar_width as u64 * u64::from(count)).div_ceil(most.into()) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{distance:>distance_width$} {bar:<bar_width$} {:>count_width$}", grouped(count))
    };
    let rows: Vec<String> = layers.iter().enumerate().map(row).collect();
    let height = rows.len().div_ceil(columns);
    let line = |top| {
        rows.iter().skip(top).step_by(height).cloned().collect::<Vec<_>>().join("    ") + "\n"
    };
    (0..height).map(line).collect()
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") })
        .collect()
}
