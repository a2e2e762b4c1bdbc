//! Gestures, and the edits that they make.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};
use slide_check::Document;
use slide_ide::{DeferredEdit, Snapshot};
use slide_model::{Cell, Class, Direction, Game, Puzzle, Terrain};
use slide_syntax::apply_edits;

use crate::fixture::Results;

fn draw(text: &str, puzzle: usize, gesture: &Value) -> Result<String, String> {
    let results = Results::default();
    let snapshot = Snapshot::new(text.to_owned(), "", None, &results);
    let edit =
        DeferredEdit::of_gesture(puzzle, Some(serde_json::from_value(gesture.clone()).unwrap()));
    Ok(apply_edits(text, &edit.prepare(&snapshot).unwrap().resolve(&snapshot, &results)?))
}

#[test]
fn a_gesture_changes_only_the_words_that_it_must() {
    let tall = "board {\n  A . . // top\n  A . b\n}\n";
    for (before, gesture, after) in [
        (
            tall,
            json!({ "kind": "move", "from": [1, 2], "to": [0, 1] }),
            "board {\n  A b . // top\n  A . .\n}\n",
        ),
        (
            "// Mine\nboard { A . }",
            json!({ "kind": "name", "name": "A \"B\"" }),
            "// Mine\npuzzle \"A \\\"B\\\"\"\nboard { A . }",
        ),
        (
            "puzzle \"A\" // x\nboard { A . }",
            json!({ "kind": "name", "name": "B " }),
            "puzzle \"B\" // x\nboard { A . }",
        ),
        (tall, json!({ "kind": "turn", "at": [0, 0] }), "board {\n  A A . // top\n  . . b\n}\n"),
        (
            tall,
            json!({ "kind": "resize", "edge": "bottom", "grows": true }),
            "board {\n  A . . // top\n  A . b\n  . . .\n}\n",
        ),
        (
            "board{A./..}\r\ntarget A at 2,2\r\n",
            json!({ "kind": "resize", "edge": "top", "grows": true }),
            "board{.. / A./..}\r\ntarget A at 3,2\r\n",
        ),
        (
            "board { AA / .. / .. }\nlengthwise all",
            json!({ "kind": "draw", "cells": [[1, 0]] }),
            "board { AA / a. / .. }\nlengthwise all\nfree a\n",
        ),
        (
            "board { A b . }\nglide A, b // ice\ntarget b at right\n",
            json!({ "kind": "erase", "cells": [[0, 1]] }),
            "board { A . . }\nglide A // ice\n",
        ),
        (
            "board { A . . }\ncolour red A\n",
            json!({ "kind": "copy", "at": [0, 0] }),
            "board { A a . }\ncolour red A a\n",
        ),
        (
            "board { A . . }\ncolour red A\n",
            json!({ "kind": "exit", "edge": "top", "first": 2, "last": 1, "user": [0, 0] }),
            "board { A . . }\ncolour red A\nexit red at top 2..3\n",
        ),
        (
            "board { A . . }\nexpect 1\n",
            json!({ "kind": "target", "from": [0, 0], "to": [0, 3] }),
            "board { A . . }\ntarget A at right\nexpect 1\n",
        ),
        (
            "board { A . . }\ntarget A at right\n",
            json!({ "kind": "paint", "ground": "gate", "cells": [[0, 1]] }),
            "board { A - . }\ngate A\ntarget A at right\n",
        ),
        (
            "board { A . . }\nfence right of 1, 1..\n",
            json!({ "kind": "fence", "between": [[0, 1], [0, 0]] }),
            "board { A . . }\nfence right of 1, 2\n",
        ),
        (
            "board { A . . }\npuzzle \"P\"\n",
            json!({ "kind": "startFrom", "steps": [3] }),
            "board { A . . }\npuzzle \"P\"\nboard { . A . }\n",
        ),
        (
            "board { A . b }\npassive all\n",
            json!({ "kind": "rule", "at": [0, 0], "rule": "passive", "on": false }),
            "board { A . b }\npassive b\n",
        ),
    ] {
        assert_eq!(draw(before, 0, &gesture).as_deref(), Ok(after), "{gesture}");
    }
}

#[test]
fn a_refusal_says_why() {
    for (text, gesture, why) in [
        ("board { A . }", json!({ "kind": "draw", "cells": [[0, 1]] }), "no empty cell"),
        ("board { A . b }", json!({ "kind": "move", "from": [0, 0], "to": [0, 2] }), "no room"),
        (
            "board { A . b }",
            json!({ "kind": "resize", "edge": "left", "grows": false }),
            "A block is in that column",
        ),
        (
            "fence right of 1, 1\npuzzle \"P\"\nboard { A . }",
            json!({ "kind": "fence", "between": [[0, 0], [0, 1]] }),
            "other puzzles share",
        ),
        ("board { 0 1 . }", json!({ "kind": "draw", "cells": [[0, 2]] }), "cannot be written"),
    ] {
        let refusal = draw(text, 0, &gesture).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

const BOARDS: [&str; 4] = [
    "board { A A b . / . c . . / . . . d }",
    "board {\n  bAA. // one\n  c.#d\n  .... // two\n}",
    "board {\n  ., b, ., d\n  A, A, ., _\n  c, ., ., . }",
    "board { b . . d\n  . A A . // three\n  . c . . }",
];
const TARGETS: [&str; 5] = [
    "target A at bottom",
    "target b at 3, 2 and d at left",
    "target { .... / .... / ..AA }",
    "target d at top // four\nor target c at top",
    "",
];
const RULES: &str = "labeled all|alike b c|tiles b|horizontal A|lengthwise A|vertical b c|vertical red|free all|glide all|glide red|\
    fence right of 3.., 3|fence below 1, 4 // five|confine d { . . . . / . . . . / # . . . }|exit b at top|exit all at left 2..|\
    exit d at bottom 1..2 when b out|exit red at right|colour red b c|colour blue all|lock d until b c out|hide e in b|hole b at 3, 3|\
    stop at 2, 3..|push A|passive d|moves finger|expect 1..|solution by hand { d:U }";

fn random_file(rng: &mut Rng) -> String {
    let rules = Vec::from_iter(RULES.split('|'));
    let mut text = String::new();
    for section in 0..4 {
        let mut lines = Vec::from_iter(
            (section > 0).then(|| format!("\n// above {section}\npuzzle \"{section}\"")),
        );
        lines.extend(
            [&BOARDS[..], &TARGETS]
                .map(|all| rng.choice(all).unwrap().to_string())
                .into_iter()
                .filter(|_| section == 0 || rng.usize(..4) > 0),
        );
        text += &(lines.join("\n") + "\n");
        for _ in 0..if section == 0 { 1 } else { 6 } {
            let rule = rng.choice(&rules).unwrap();
            let longer = format!("{text}{rule}\n");
            let document = Document::new(longer.clone(), "");
            if document.entry(document.puzzle_count() - 1).puzzle.is_some()
                && (section > 0 || !rule.starts_with("solution"))
            {
                text = longer;
            }
        }
    }
    if rng.bool() { text.replace('\n', "\r\n") } else { text }
}

fn random_gesture(puzzle: &Puzzle, rng: &mut Rng) -> Value {
    let size = puzzle.board().size();
    let [a, b] = [(); 2].map(|()| [rng.i16(0..size.rows), rng.i16(0..size.columns)]);
    let beside = if rng.bool() { [a[0] + 1, a[1]] } else { [a[0], a[1] + 1] };
    let edge = rng.choice(["top", "bottom", "left", "right"]);
    match rng.usize(..13) {
        0 => json!({ "kind": "draw", "cells": rng.choice([vec![a], vec![a, beside], vec![a, b]]) }),
        1 => json!({ "kind": "move", "from": a, "to": b }),
        2 => json!({ "kind": "turn", "at": a }),
        3 => json!({ "kind": "copy", "at": a }),
        4 => json!({ "kind": "erase", "cells": [a] }),
        5 => {
            json!({ "kind": "paint", "ground": rng.choice(["wall", "gate", "hole", "stop"]), "cells": [a] })
        }
        6 => json!({ "kind": "fence", "between": [a, beside] }),
        7 => json!({ "kind": "exit", "edge": edge, "first": 0, "last": 1, "user": a }),
        8 | 9 => json!({ "kind": "resize", "edge": edge, "grows": rng.bool() }),
        10 => json!({ "kind": "target", "from": a, "to": b }),
        11 => json!({ "kind": "colour", "at": a, "colour": rng.choice(["red", "green"]) }),
        _ => {
            json!({ "kind": "rule", "at": a, "rule": rng.choice(["vertical", "free", "glide", "stepwise"]), "on": true })
        }
    }
}

/// What is on each cell but for its blocks, and each block's cells, after a shift.
#[derive(Debug, PartialEq)]
struct Picture {
    ground: BTreeMap<Cell, &'static str>,
    fences: BTreeSet<[Cell; 2]>,
    blocks: BTreeMap<String, BTreeSet<Cell>>,
}

fn picture(puzzle: &Puzzle, shift: Cell) -> Picture {
    let (board, game, mut blocks) =
        (puzzle.board(), Game::new(puzzle), BTreeMap::<_, BTreeSet<_>>::new());
    let kind = |cell| match board.terrain(cell) {
        Terrain::Wall => Some("wall"),
        Terrain::Gate => Some("gate"),
        Terrain::Floor => board
            .holes()
            .contains(cell)
            .then_some("hole")
            .or(board.stops().contains(cell).then_some("stop")),
    };
    for (cell, block) in board.size().cells().filter_map(|it| Some((it, game.occupant(it)?))) {
        blocks.entry(puzzle.blocks()[block].name.clone()).or_default().insert(cell + shift);
    }
    let ground = board.size().cells().filter_map(|it| Some((it + shift, kind(it)?))).collect();
    Picture {
        ground,
        fences: board.fences().iter().map(|it| it.map(|cell| cell + shift)).collect(),
        blocks,
    }
}

fn class<'a>(puzzle: &'a Puzzle, name: &str) -> &'a Class {
    &puzzle.classes()[puzzle.blocks().iter().find(|it| it.name == name).unwrap().class]
}

/// Works out the intended puzzle from the old one, with no use of the text.
fn assert_intended(old: &Puzzle, gesture: &Value, new: &Puzzle, defaults: &str) {
    let cell = |value: &Value| {
        Cell::new(value[0].as_i64().unwrap() as i16, value[1].as_i64().unwrap() as i16)
    };
    let name_at = |field: &str| {
        old.blocks()[Game::new(old).occupant(cell(&gesture[field])).unwrap()].name.clone()
    };
    let cells = || BTreeSet::from_iter(gesture["cells"].as_array().unwrap().iter().map(cell));
    let edge = || Direction::from_edge_name(gesture["edge"].as_str().unwrap()).unwrap();
    let (mut wanted, found) = (picture(old, Cell::default()), picture(new, Cell::default()));
    let added = found.blocks.keys().find(|it| !wanted.blocks.contains_key(*it)).cloned();
    let kind = gesture["kind"].as_str().unwrap();
    let mut changed = None;
    match kind {
        "draw" => _ = wanted.blocks.insert(added.unwrap(), cells()),
        "move" => {
            let own = wanted.blocks.get_mut(&name_at("from")).unwrap();
            *own =
                own.iter().map(|&it| it + cell(&gesture["to"]) - cell(&gesture["from"])).collect();
        }
        "turn" => {
            let name = changed.insert(name_at("at"));
            let (own, turned) = (class(new, name), class(old, name).turned());
            assert_eq!((&own.shape, own.axes), (&turned.shape, turned.axes));
            wanted.blocks.insert(name.clone(), found.blocks[name].clone());
        }
        "copy" => {
            let (copy, original) =
                (class(new, added.as_ref().unwrap()), class(old, &name_at("at")));
            assert_eq!(
                (&copy.shape, copy.axes, copy.motion, &copy.closed),
                (&original.shape, original.axes, original.motion, &original.closed)
            );
            wanted.blocks.insert(added.clone().unwrap(), found.blocks[&added.unwrap()].clone());
        }
        "erase" if Game::new(old).occupant(cells().pop_first().unwrap()).is_some() => {
            wanted.blocks.retain(|_, own| own.is_disjoint(&cells()));
        }
        "erase" => wanted.ground.retain(|it, _| !cells().contains(it)),
        "paint" => {
            let ground = ["wall", "gate", "hole", "stop"]
                .into_iter()
                .find(|&it| gesture["ground"] == it)
                .unwrap();
            let bare = cells()
                .into_iter()
                .filter(|&it| ground == "stop" || Game::new(old).occupant(it).is_none());
            wanted.ground.extend(bare.map(|it| (it, ground)));
        }
        "fence" => {
            let fence = [0, 1].map(|end| cell(&gesture["between"][end]));
            _ = wanted.fences.remove(&fence) || wanted.fences.insert(fence);
        }
        "exit" => assert!(
            class(new, &name_at("user")).exits.iter().any(|it| (it.edge, it.first) == (edge(), 0))
        ),
        "resize" => {
            let grows = gesture["grows"] == true;
            let shift = if matches!(edge(), Direction::Up | Direction::Left) {
                edge().offset()
            } else {
                Cell::default()
            };
            let (shift, size) =
                (if grows { Cell::default() - shift } else { shift }, new.board().size());
            assert_eq!(
                size.extent(edge()) - old.board().size().extent(edge()),
                if grows { 1 } else { -1 }
            );
            wanted = picture(old, shift);
            wanted.ground.retain(|&it, _| size.contains(it));
            wanted.fences.retain(|fence| fence.iter().all(|&it| size.contains(it)));
            // A default that runs to the rim is not the puzzle's to change, and goes on doing so.
            if defaults.contains("fence right of 3.., 3") {
                wanted.fences.extend((2..size.rows).map(|row| [2, 3].map(|it| Cell::new(row, it))));
            }
            if defaults.contains("stop at 2, 3..") {
                wanted.ground.extend((2..size.columns).map(|it| (Cell::new(1, it), "stop")));
            }
            let corners = |puzzle: &Puzzle, by| {
                Vec::from_iter(puzzle.goals().flat_map(|it| it.corners()).map(|it| it.1 + by))
            };
            assert_eq!(corners(old, shift), corners(new, Cell::default()));
        }
        "target" => {
            let block = Game::new(old).occupant(cell(&gesture["from"])).unwrap();
            let corner = old.start()[block] + cell(&gesture["to"]) - cell(&gesture["from"]);
            let asks = |puzzle: &Puzzle| {
                puzzle
                    .goals()
                    .take(1)
                    .flat_map(|it| it.corners())
                    .any(|it| it == (puzzle.blocks()[block].class, corner))
            };
            assert!(asks(new) || asks(old));
        }
        "colour" => assert_eq!(
            gesture["colour"],
            new.blocks()
                .iter()
                .find(|it| it.name == name_at("at"))
                .unwrap()
                .colour
                .unwrap()
                .to_string()
        ),
        _ => {
            let own = class(new, changed.insert(name_at("at")));
            assert!([own.axes.name(), own.motion.name()].iter().any(|&it| gesture["rule"] == it));
        }
    }
    assert_eq!(found, wanted);
    changed = changed.or((kind == "colour").then(|| name_at("at")));
    for name in found.blocks.keys().filter(|&it| {
        Some(it) != changed.as_ref() && old.blocks().iter().any(|block| block.name == *it)
    }) {
        let [before, after] = [old, new]
            .map(|it| class(it, name))
            .map(|it| (&it.shape, it.axes, it.motion, it.push_limit, it.is_passive));
        assert_eq!(before, after, "{name}");
    }
}

#[test]
fn random_gestures_give_the_intended_puzzle_and_change_no_other() {
    let (mut rng, mut made) = (Rng::with_seed(1), BTreeMap::<String, usize>::new());
    for _ in 0..120 {
        let mut text = random_file(&mut rng);
        for _ in 0..25 {
            let (before, index) = (Document::new(text.clone(), ""), rng.usize(..3));
            let Some(old) = before.entry(index).puzzle else { continue };
            let gesture = random_gesture(&old, &mut rng);
            let Ok(edited) = draw(&text, index, &gesture) else { continue };
            let (shown, after) = (
                format!("{gesture} on {index}:\n{text}\n====>\n{edited}"),
                Document::new(edited.clone(), ""),
            );
            let new = after.entry(index).puzzle.unwrap_or_else(|| panic!("{shown}"));
            assert!(
                std::panic::catch_unwind(|| assert_intended(
                    &old,
                    &gesture,
                    &new,
                    &text[..before.start_of_text(0)]
                ))
                .is_ok(),
                "{shown}"
            );
            assert!(after.all_syntax_errors().is_empty(), "{shown}");
            assert!(
                (0..3).filter(|&it| it != index).all(|it| before.text_of(it) == after.text_of(it)),
                "{shown}"
            );
            let comments = |it: &Document| {
                BTreeSet::from_iter(
                    it.tree().comments.iter().map(|&span| it.text()[span].to_owned()),
                )
            };
            assert_eq!(comments(&before), comments(&after), "{shown}");
            *made.entry(gesture["kind"].to_string()).or_default() += usize::from(edited != text);
            text = edited;
        }
    }
    assert!(made.len() == 12 && made.values().all(|&count| count > 15), "{made:?}");
}

#[test]
fn a_gesture_keeps_a_byte_order_mark() {
    let gesture = json!({ "kind": "move", "from": [0, 0], "to": [0, 1] });
    let drawn = draw("\u{feff}board { A . . }\n", 0, &gesture).unwrap();
    assert_eq!(drawn, "\u{feff}board { . A . }\n");
}
