//! `slidec play`, in a real terminal.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::{EASY, Folder, KLOTSKI, piped};

/// Prints `tidy` and the exit code, if `play` has left the terminal's settings as they were.
const SESSION: &str = r#"
before=$(stty -g)
sh -c 'echo $$ > pid; exec slidec play a.slide'
status=$?
[ "$(stty -g)" = "$before" ] && echo "tidy $status"
read -r
"#;

/// A tmux server of its own, which plays `a.slide`.
struct Terminal(Folder);

impl Terminal {
    fn playing(puzzles: &str) -> Self {
        let terminal = Self(Folder::new().with("a.slide", puzzles).with("session", SESSION));
        terminal.tmux("-u -f /dev/null new-session -d -x 80 -y 30 'bash session'");
        terminal.shows("q quit");
        terminal
    }

    #[track_caller]
    fn tmux(&self, command: &str) -> String {
        self.0.shell(&format!("SHELL=/bin/sh tmux -S socket {command}")).exits(0).stdout
    }

    fn press(&self, keys: &str) -> &Self {
        self.tmux(&format!("send-keys {keys}"));
        self
    }

    #[track_caller]
    fn shows(&self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let screen = self.tmux("capture-pane -p");
            if screen.contains(text) {
                return screen;
            }
            assert!(start.elapsed().as_secs() < 60, "no {text:?} in\n{screen}");
            sleep(Duration::from_millis(20));
        }
    }

    /// Whether the alternate screen, mouse reports and the cursor are on.
    fn modes(&self) -> String {
        self.tmux("display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}'").trim().to_owned()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.0.shell("tmux -S socket kill-server");
    }
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn a_player_takes_over_undoes_and_follows_hints() {
    let terminal = Terminal::playing("board { A . . / . . b }\ntarget A at 1, 3\n");
    terminal.shows("Fewest left: 2.");
    terminal.press("Down").shows("1 unit move played. Fewest left: 3.");
    terminal.press("Left").shows("2 unit moves played.");
    terminal.press("u u h").shows("Hint: Slide the small square A (row 1, column 1) right.");
    terminal.press("n").shows("1 unit move played. Fewest left: 1.");
    terminal.press("a").shows("Solved in 2 unit moves.");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn a_glide_through_an_exit_is_a_dead_end_until_it_is_undone() {
    let terminal = Terminal::playing(
        "board { A . . / . . . }\nglide A\nexit A at right 1\ntarget A at 2, 3\n",
    );
    assert!(terminal.shows("Fewest left: 2.").contains("A may leave at"));
    terminal.press("Right").shows("dead end");
    terminal.press("u").shows("0 unit moves played. Fewest left: 2.");
    terminal.press("Down Right").shows("Solved in 2 unit moves.");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn a_line_of_tiles_is_pushed_and_the_count_of_a_win_stays() {
    let terminal = Terminal::playing("board { . 1 2 }\nmoves multi\ntarget { 1 2 _ }\n");
    terminal.press(r"-l $'\e[<0;12;4M\e[<32;8;4M\e[<0;8;4m'").shows("Solved in 1 multi move.");

    let terminal = Terminal::playing("board { A . / . . }\ntarget A at right\n");
    terminal.press("Right").shows("Solved in 1 unit move.");
    let before = terminal.shows("Solved");
    terminal.press("Down");
    while terminal.shows("Solved in 1 unit move.") == before {}
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn the_mouse_drags_a_block() {
    let terminal = Terminal::playing(EASY);
    terminal.press(r"-l $'\e[<0;4;4M\e[<32;12;4M\e[<0;12;4m'").shows("Solved in 2 unit moves.");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn a_tile_puzzle_is_shuffled_and_taught_by_stages() {
    let terminal = Terminal::playing("board { 1 2 3 / 4 5 6 / 7 8 . }\ntarget ordered\n");
    terminal.shows("Solved in 0");
    terminal.press("x").shows("Fewest left");
    terminal.press("m m").shows("method: layers");
    terminal.shows("Stage: ");
    terminal.press(&"s ".repeat(20)).shows("Solved in");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn the_file_is_followed_and_its_text_is_only_text() {
    let terminal = Terminal::playing(EASY);
    let write = |text: &str| std::fs::write(terminal.0.path("a.slide"), text).unwrap();
    write("board { A . .");
    terminal.shows("The file has an error.");
    write("puzzle \"</script>\u{1B}[2Jend\"\nboard { * & . . . }\ntarget & at right\n");
    let screen = terminal.shows("Fewest left: 3.");
    assert!(screen.contains("</script>") && screen.contains("[2Jend"), "{screen}");
    assert!(screen.contains("│ * │ & │"), "{screen}");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn a_move_under_way_is_counted_once_and_every_target_is_shown() {
    let terminal = Terminal::playing(&format!("{EASY}or target A at 1, 3\nmoves straight\n"));
    let screen = terminal.press("Right").shows("played. Fewest left: 0, after this move.");
    assert!(screen.lines().any(|it| it.contains("target") && it.contains(" or")), "{screen}");
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn the_puzzle_in_hand_stays_while_others_come_or_break() {
    let mine = format!("puzzle \"Mine\"\n{EASY}");
    let terminal = Terminal::playing(&mine);
    std::fs::write(terminal.0.path("a.slide"), format!("puzzle \"New\"\nboard {{ }}\n{mine}"))
        .unwrap();
    terminal.shows("Mine · puzzle 2 of 2");
    assert!(terminal.press("]").shows("an error. New").contains("Mine · puzzle 2 of 2"));
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn the_terminal_is_restored_on_every_way_out() {
    let ways = [("q", 0), ("C-c", 130), ("-INT", 130), ("-TERM", 143), ("-HUP", 129)];
    for (way, status) in ways {
        let terminal = Terminal::playing(KLOTSKI);
        assert_eq!(terminal.modes(), "110");
        if way.starts_with('-') {
            terminal.0.shell(&format!("kill {way} $(cat pid)")).exits(0);
        } else {
            terminal.press(way);
        }
        terminal.shows(&format!("tidy {status}"));
        assert_eq!(terminal.modes(), "001", "{way}");
    }
}

#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn closing_the_terminal_ends_the_process() {
    let terminal = Terminal::playing(EASY);
    terminal.tmux("kill-server");
    let is_running = "ps -o stat= -p $(cat pid) | grep -qv Z";
    let wait = format!("for _ in $(seq 300); do {is_running} || exit 0; sleep 0.1; done; exit 1");
    terminal.0.shell(&wait).exits(0);
}

#[test]
fn without_a_terminal_or_a_sound_puzzle_it_says_so() {
    assert!(piped("play -", EASY).exits(2).stderr.contains("needs a terminal"));
    assert!(piped("play -", "board { A . .").exits(1).stderr.contains("error["));
}

#[test]
fn a_refused_move_says_why_and_the_signs_count_down() {
    let terminal = Terminal::playing(
        "board { A / K }\nexit all at bottom\nlock A until any 1 out\ntarget A out",
    );
    terminal.shows("A[1]");
    terminal.press("Tab Up").shows("K cannot go up: A is in the way.");
    let screen = terminal.press("Down").shows("1 unit move played.");
    assert!(!screen.contains("[1]"), "{screen}");
    terminal.press("u").shows("A[1]");
}

#[test]
fn each_example_of_the_phone_rules_can_be_played_to_its_end() {
    let text = include_str!("../../examples/phone-rules.slide");
    let terminal = Terminal::playing(text);
    for (number, report) in (1..).zip(piped("check - --format json", text).records("puzzle")) {
        let (metric, moves) = report["moves"].as_object().unwrap().iter().next().unwrap();
        terminal.shows(&format!("puzzle {number} of"));
        terminal.shows(&format!("Fewest left: {moves}."));
        terminal
            .press(&"n ".repeat(moves.as_u64().unwrap() as usize))
            .shows(&format!("Solved in {moves} {metric}"));
        terminal.press("]");
    }
}

#[test]
fn each_example_of_the_group_rules_can_be_played_to_its_end() {
    let text = include_str!("../../examples/group-rules.slide");
    let terminal = Terminal::playing(text);
    for (number, solution) in (1..).zip(piped("solve - --format json", text).records("solution")) {
        let key = |word: &serde_json::Value| match word.as_str().unwrap() {
            "U" => "Up ",
            "D" => "Down ",
            "L" => "Left ",
            "R" => "Right ",
            _ => "n ",
        };
        terminal.shows(&format!("puzzle {number} of"));
        terminal.shows(&format!("Fewest left: {}.", solution["length"]));
        terminal
            .press(&String::from_iter(solution["moves"].as_array().unwrap().iter().map(key)))
            .shows(&format!("Solved in {} unit", solution["length"]));
        terminal.press("]");
    }
}
