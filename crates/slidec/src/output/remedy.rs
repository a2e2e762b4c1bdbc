//! The help of diagnostics, in terms of commands and flags.

use slide_api::Remedy;

/// `None` if the library's own words suit the command line.
pub fn help(remedy: Remedy) -> Option<String> {
    let text = match remedy {
        Remedy::RaiseTimeLimit => "allow more with `--time-limit SECONDS`, or 0 for no limit",
        Remedy::RaiseMemoryLimit => "allow more with `--memory-limit`, such as `8G`",
        Remedy::UseOptimalMethod => {
            "try harder with `slidec solve --effort 2` or more, or search in full with `--method optimal`"
        }
        Remedy::ReplaceSolution => {
            "`slidec solve --write` replaces it with a shortest; `by hand` keeps it without this warning"
        }
        Remedy::FinishSolution => {
            "add the missing moves, or let `slidec solve --write` write a solution"
        }
        Remedy::RenamePuzzle => "rename one, so that reports and `--puzzle` can tell them apart",
        Remedy::Rearrange => {
            "`slidec generate FILE --same-blocks --hardest` looks for a solvable arrangement of these blocks; if it is meant to be unsolvable, add `expect unsolvable`"
        }
        Remedy::Import => "`slidec import` converts it, and so does the quick fix in an editor",
        Remedy::ListCodes => "`slidec explain` lists the codes",
        Remedy::Explain(code) => {
            return Some(format!("`slidec explain {code}` says how to fix it"));
        }
        _ => return None,
    };
    Some(text.to_owned())
}
