//! Shell completions and the manual page.

use crate::harness::{Folder, piped};

#[test]
fn bash_completes_a_command_and_a_flags_value() {
    let complete = "source <(slidec completions bash)
        try() { COMP_WORDS=(slidec \"$@\"); COMP_CWORD=$#; _slidec slidec \"${!#}\" \"${COMP_WORDS[$#-1]}\"; echo \"${COMPREPLY[@]}\"; }
        try imp; try import --from r";
    assert_eq!(Folder::new().shell(complete).exits(0).stdout, "import\nrush\n");
}

#[test]
fn the_manual_page_has_a_section_for_each_command() {
    let (help, page) = (piped("--help", "").stdout, piped("man", "").exits(0).stdout);
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|it| !it.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"check") && page.contains("Exit codes"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert!(page.contains(&format!(".SH \"SLIDEC {}\"", command.to_uppercase())), "{command}");
    }
}
