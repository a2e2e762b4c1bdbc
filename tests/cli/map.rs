//! The drawings of a state graph: the map, and DOT.

use std::collections::HashMap;

use crate::harness::{ENDLESS, Folder, NO_TARGET, UNSOLVABLE, piped};

const PIANO: &str =
    "puzzle \"<Piano>\"\nboard { PPa. / PPb. / .cSS }\ntarget P at 2, 3\nmoves finger\n";

/// The data of the paths that have this colour.
fn paths(svg: &str, colour: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let own = document.descendants().filter(|it| it.attribute("stroke") == Some(colour));
    own.filter_map(|it| it.attribute("d")).collect()
}

#[test]
fn a_map_has_a_shortest_route_and_marks_the_dead_ends() {
    let svg = piped("analyze - --format svg", PIANO).exits(0).stdout;
    assert_eq!(paths(&svg, "#f07800").matches('l').count(), 12);
    assert_eq!(paths(&svg, "#9a9a9a"), "");

    let trap = "board { . A b . . }\npush A\npassive b\ntarget b at 1, 4";
    let dead_ends = piped("analyze - --format json", trap).record("analysis")["dead_ends"].take();
    let svg = piped("analyze - --format svg", trap).exits(0).stdout;
    assert_eq!(dead_ends, paths(&svg, "#9a9a9a").matches('M').count());
}

#[test]
fn any_puzzle_has_a_map() {
    let solved = "board { A # . }\ntarget A at left\nexpect 0";
    for (puzzle, size) in
        [(NO_TARGET, "3 states"), (UNSOLVABLE, "360 states"), (solved, "1 state.")]
    {
        let folder = Folder::new().with("a.slide", puzzle);
        for file in ["a.svg", "a.html"] {
            folder.run(&format!("analyze a.slide -o {file}")).exits(0);
            assert!(folder.text(file).contains(&format!("The start reaches {size}")), "{puzzle}");
        }
    }
}

#[test]
fn too_large_a_graph_is_refused_and_replaces_no_file() {
    let folder = Folder::new().with("a.slide", ENDLESS).with("a.svg", "mine");
    let run = folder.run("analyze a.slide -o a.svg --time-limit 0 --memory-limit 1G").exits(3);
    assert!(run.stderr.contains("more than 1,000,000 states"), "{run:?}");
    assert_eq!(folder.text("a.svg"), "mine");
}

#[test]
fn each_edge_of_dot_has_a_move_that_leads_from_its_tail_to_its_head() {
    let labelled = format!("{PIANO}labeled all\n");
    let dot = piped("analyze - --reachable --format dot", &labelled).exits(0).stdout;
    let (mut boards, mut edges) = (HashMap::new(), Vec::new());
    for (ends, rest) in dot.lines().filter_map(|line| line.trim().split_once(" [label=\"")) {
        let label = rest.split('"').next().unwrap();
        match ends.split_once(" -- ") {
            Some((tail, head)) => edges.push((tail, head, label)),
            None => _ = boards.insert(ends, label.trim_end_matches("\\l").replace("\\l", " / ")),
        }
    }
    assert!(edges.len() >= boards.len() && boards.len() > 100);
    for (tail, head, label) in edges {
        let mut game =
            slide_api::parse(&format!("board {{ {} }}", boards[tail])).unwrap()[0].play().unwrap();
        game.make_move(label).unwrap();
        assert_eq!(game.board().to_string(), boards[head]);
    }
}
