//! Whatever is imported means, once written and read again, what the importer made of it.

use slide_check::{Document, apply_fixes};
use slide_model::CanonicalForm;
use slide_write::conversion::{Conversion, Format, Naming, Options};

/// Tries the chosen importers on the text. The name `detect` stands for letting the text choose.
pub fn assert_refused_or_faithful(text: &str, is_chosen: impl Fn(&str) -> bool) {
    if is_chosen("detect") {
        apply_fixes(&Document::new(text.to_owned(), "pasted"), |_| true);
    }
    let formats = Format::ALL.map(Some).into_iter().chain([None]);
    for format in formats.filter(|format| is_chosen(format.map_or("detect", Format::name))) {
        let target_text = Some("0 0 0 0".to_owned());
        let options = Options { format, target_text, skip_bad: true, ..Options::default() };
        let Ok(conversion) = Conversion::of(text, Naming::ByDefault("name"), &options) else {
            continue;
        };
        let written = conversion.text();
        let document = Document::new(written.clone(), "");
        assert_eq!(slide_syntax::format(&written, document.tree()).as_ref(), Some(&written));
        assert_eq!(document.puzzle_count(), conversion.sources().len());
        for (index, source) in conversion.sources().enumerate() {
            let entry = document.entry(index);
            assert_eq!(entry.diagnostics, [], "{written}");
            let made = CanonicalForm::of(&source.puzzle, entry.own_metric());
            assert_eq!(entry.canonical_form(), Some(made), "{written}");
            assert_eq!(entry.puzzle.unwrap().start(), source.puzzle.start(), "{written}");
        }
    }
}
