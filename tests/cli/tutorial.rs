//! The tutorial's commands print what it shows. `.ci/install` follows its last part, with pre-commit.

use crate::harness::{Folder, ROOT, code_blocks};

#[test]
fn each_step_prints_what_is_shown() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/tutorial.md")).unwrap();
    let (mut folder, mut commands) = (Folder::new(), 0);
    for (info, text) in code_blocks(&page) {
        if let Some(name) = info.strip_prefix("text ") {
            folder = folder.with(name, text);
        }
        for step in text.split("$ ").skip(1).filter(|_| info == "console") {
            let (command, shown) = step.split_once('\n').unwrap();
            let printed = folder.shell(&format!("{command} 2>&1")).stdout;
            match shown.strip_suffix("…\n") {
                Some(beginning) => assert!(printed.starts_with(beginning), "{printed}"),
                None => assert_eq!(printed, shown),
            }
            commands += 1;
        }
    }
    assert_eq!(commands, 6);
}
