//! Proofs on disk, with `--work-dir`.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use crate::harness::{EASY, Folder};

const LARGE: &str =
    "board { AABC. / AADE. / FGHH. / IJKL. }\ntarget A at 3, 4\nmoves unit\nlabeled A B\n";
const STOPPING: &str = "check a.slide --work-dir work --format json --threads 1 --time-limit 0.3";

fn proofs(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("work")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

/// The depths of the layers on disk, in order.
fn layers(folder: &Folder) -> Vec<u32> {
    let files = proofs(folder).into_iter().flat_map(|proof| fs::read_dir(proof).unwrap());
    let names = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut depths =
        Vec::from_iter(names.filter_map(|it| it.strip_prefix("forward-")?.parse().ok()));
    depths.sort_unstable();
    depths
}

/// A folder with a proof that was killed partway.
fn killed(command: &str) -> Folder {
    let folder = Folder::remembering().with("a.slide", LARGE).with("work/mine.txt", "mine");
    let mut child = folder.command(command).stdout(Stdio::null()).spawn().unwrap();
    while layers(&folder).last() < Some(&12) {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder
}

#[test]
fn a_killed_proof_is_resumed_gives_the_usual_route_and_cleans_up() {
    let command = "solve a.slide --format moves --work-dir work";
    let folder = killed(command);
    let resumed = folder.run(command).exits(0);
    assert_eq!(resumed, Folder::new().with("a.slide", LARGE).run("solve a.slide --format moves"));
    assert_eq!((proofs(&folder), folder.text("work/mine.txt")), (vec![], "mine".to_owned()));
}

#[test]
fn each_run_within_a_time_limit_gets_further_and_keeps_only_the_last_layers() {
    let (folder, mut reached) = (Folder::remembering().with("a.slide", LARGE), Vec::new());
    let last = loop {
        let run = folder.run(STOPPING);
        let Some(&depth) = layers(&folder).last() else { break run.record("puzzle") };
        assert!(run.stderr.contains("the same command resumes it"), "{run:#?}");
        assert!(layers(&folder).len() <= 3 && reached.last() < Some(&depth), "{reached:?}");
        reached.push(depth);
    };
    assert!(!reached.is_empty());
    let in_memory = folder.run("check a.slide --format json --no-cache").record("puzzle");
    assert_eq!(last["moves"], in_memory["moves"]);
    assert_eq!(last["moves"]["unit"], 29);
}

#[test]
fn the_folder_of_another_proof_is_refused_and_left_as_it_is() {
    let folder = killed("check a.slide --work-dir work").with("b.slide", EASY);
    let before = layers(&folder);
    let run = folder.run("check b.slide --work-dir work").exits(2);
    assert!(run.stderr.contains("unfinished proof of another puzzle"), "{run:#?}");
    assert_eq!(layers(&folder), before);
    folder.run("check b.slide a.slide --work-dir work").exits(0);
    assert_eq!(layers(&folder), [0; 0]);
}

#[test]
fn a_damaged_layer_gives_no_count() {
    let folder = killed("check a.slide --work-dir work");
    for depth in layers(&folder) {
        let path = proofs(&folder)[0].join(format!("forward-{depth}"));
        let mut bytes = fs::read(&path).unwrap();
        bytes[20] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    let run = folder.run("check a.slide --work-dir work --format json").exits(2);
    assert!(format!("{run:?}").contains("is damaged"), "{run:#?}");
    assert_eq!(run.record("puzzle")["moves"], serde_json::json!({}));
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_at_once() {
    let run =
        Folder::new().with("a.slide", EASY).run("check a.slide --work-dir a.slide/work").exits(2);
    assert!(run.stderr.contains("cannot use a.slide/work as a work folder"), "{run:#?}");
}
