//! The help, shell completions and the manual page.

use std::collections::BTreeSet;

use crate::harness::piped;

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_and_a_flags_value() {
    let complete = "source <(slidec completions bash)
        try() { COMP_WORDS=(slidec \"$@\"); COMP_CWORD=$#; _slidec slidec \"${!#}\" \"${COMP_WORDS[$#-1]}\"; echo \"${COMPREPLY[@]}\"; }
        try imp; try import --from r";
    assert_eq!(crate::harness::Folder::new().shell(complete).exits(0).stdout, "import\nrush\n");
}

#[test]
fn the_help_groups_every_command_of_the_manual_page() {
    let (help, page) = (piped("--help", "").stdout, piped("man", "").exits(0).stdout);
    let groups =
        help.split_once("\nCheck and solve:\n").unwrap().1.split_once("Options:").unwrap().0;
    assert!(groups.lines().all(|line| line.len() <= 80), "{groups}");
    let listed = groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let sections =
        page.lines().filter_map(|it| it.strip_prefix(".SH \"SLIDEC ")?.split([' ', '"']).next());
    assert_eq!(
        BTreeSet::from_iter(listed.map(String::from)),
        BTreeSet::from_iter(sections.map(str::to_lowercase))
    );
    assert!(help.contains("Exit codes") && page.contains("Exit codes"));
}
