//! No lens or action loses what the author wrote, or leaves something false behind.

use serde_json::Value;

use crate::actions::{BEND, HARDEST, HARDEST_ARRANGEMENT, assert_gives};
use crate::client::Client;
use crate::fixtures::checked;
use crate::text::{each, list, string};

const FINISH: &str = "Finish this solution from where it stands";
const OPTIMAL: &str = "solution unit { 🚗:R 🚗:R 🚗:D }\n";

#[test]
fn a_solution_is_inserted_beside_one_that_is_unfinished_illegal_or_longer() {
    for moves in ["🚗:R 🚗:L", "🚗:R 🚗:", "🚗:D 🚗:R", "🚗:RLR2D"] {
        let text = format!("{BEND}solution {{ {moves} }}\n");
        let mut client = Client::with(&text);
        client.wait_for_counts(1);
        let lens = client.ask("codeLens")[0].take();
        for offer in [lens, client.action("Insert an optimal solution (unit)")] {
            assert_eq!(client.choose(&offer), Ok(format!("{text}{OPTIMAL}")));
        }
    }
    let text = format!("{BEND}solution by quick {{ 🚗:RL }}\n");
    let mut client = Client::with(&text);
    let action = client.action("Insert a quick solution");
    assert!(client.choose(&action).unwrap().starts_with(&text));
}

#[test]
fn a_solution_without_moves_is_filled_in() {
    let (empty, filled) = (format!("{BEND}solution {{ }}\n"), format!("{BEND}{OPTIMAL}"));
    assert_gives(&empty, "Insert an optimal solution (unit)", &filled);
}

#[test]
fn a_finished_solution_keeps_its_lines_and_comments() {
    let begun = "{\n  // Out\n  🚗:R // and then\n  🚗:R\n";
    for rest in ["", "  🚗:\n"] {
        assert_gives(
            &format!("{BEND}$0solution {begun}{rest}}}\n"),
            FINISH,
            &format!("{BEND}solution unit {begun}  🚗:D\n}}\n"),
        );
    }
}

#[test]
fn a_solution_is_not_finished_at_the_cost_of_a_mistyped_move() {
    for last in ["🚗:RDx", "🚗:right", "RDx"] {
        let mut client = Client::with(&format!("{BEND}$0solution {{ 🚗:R {last} }}\n"));
        assert!(!each(&client.actions(), "title").contains(&FINISH), "{last}");
    }
}

#[test]
fn every_action_keeps_the_comments_and_only_one_replaces_moves() {
    let text = "\
board { // one
  . A . . // two
  // three
  # # . .
} // four
target A at 2, 4 // five
expect unit 9, states 1 // six
solution { // seven
  A:LR // eight
  // nine
} // ten
solution straight by quick { A:LRLR } // eleven
solution finger {
  A:LRLRLR // twelve
}
";
    let comments = || text.lines().filter_map(|line| Some(&line[line.find("//")?..]));
    let mut client = Client::with(text);
    client.wait_for_counts(1);
    let actions = client.ask("codeAction");
    assert!(list(&actions).len() > 8, "{actions}");
    for action in list(&actions) {
        let (title, after) = (string(&action["title"]), client.choose(action));
        let Ok(after) = after else { continue };
        assert!(comments().all(|comment| after.contains(comment)), "{title}:\n{after}");
        let has_moves = ["A:LR ", "A:LRLR ", "A:LRLRLR "].iter().all(|it| after.contains(it));
        assert!(has_moves || title.starts_with("Replace this solution"), "{title}:\n{after}");
    }
}

#[test]
fn the_solutions_of_a_replaced_board_become_comments() {
    for title in [HARDEST, HARDEST_ARRANGEMENT] {
        assert_gives(
            "board { . A . }\ntarget A at right\nsolution { A:R } // Mine\nsolution by hand {\n  A:L // Back\n  A:R2\n}\n",
            title,
            "board { A . . }\ntarget A at right\n// solution { A:R } // Mine\n// solution by hand {\n//   A:L // Back\n//   A:R2\n// }\n",
        );
    }
}

#[test]
fn a_replaced_board_expects_its_own_number_of_states() {
    // The first moves a block across the wall. The second starts where no glide ever stops.
    for source in [
        "board { b . / . . / # # / A . }\nlabeled all\ntarget A at 1, 2\nexpect unsolvable, states 8\n",
        "board { . . . . / . . . . / . . . A }\nglide A\ntarget A at 1, 4\nexpect unit 1, states 4\n",
    ] {
        let mut client = Client::with(source);
        let action = client.action(HARDEST_ARRANGEMENT);
        let text = client.choose(&action).unwrap();
        assert_eq!(checked(&text), [] as [Value; 0], "{text}");
    }
}

#[test]
fn a_default_expectation_is_corrected_unless_other_puzzles_share_it() {
    let file = |count, board| {
        format!("target A at right\nexpect {count}\n\npuzzle \"a\"\n$0board {{ {board} }}\n")
    };
    assert_gives(&file(1, ". A ."), HARDEST, &file(2, "A . .").replace("$0", ""));

    let mut client = Client::with(&(file(1, ". A .") + "\npuzzle \"b\"\nboard { A . }\n"));
    let action = client.action(HARDEST);
    let refusal =
        "Nothing was changed: the harder board would break `expect 1`, which is a default.";
    assert_eq!(client.choose(&action), Err(refusal.to_owned()));
}
