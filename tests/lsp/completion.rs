//! What is suggested where.

use crate::client::Client;
use crate::text::{ENCODINGS, each};

const BOARD: &str = "board { 🚗 . . / bus # # }\n";

#[test]
fn the_place_decides_what_is_suggested() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, "");
        for (tail, expected) in [
            ("moves $0", "unit straight finger multi pushes"),
            ("wrap $0", "rows columns"),
            ("push all $0", "up"),
            ("push all up $0", "to"),
            ("solution by $0", "optimal quick layers fringe hand"),
            ("horizontal $0", "bus 🚗 all"),
            ("target $0", "bus 🚗 ordered anywhere all"),
            ("target 🚗 $0", "at out"),
            ("target 🚗 at $0", "top bottom left right"),
            ("target { $0 }", "bus 🚗"),
            ("target bus at top\nsolution { $0 }", "🚗:R 🚗:R2"),
            ("target bus at top\nsolution { 🚗:R $0 }", "🚗:L 🚗:R bus:U"),
            ("target bus at top\nsolution { 🚗:D $0 }", ""),
            ("// $0", ""),
            ("note \"$0\"", ""),
        ] {
            client.write(&format!("{BOARD}{tail}\n"));
            let items = client.ask("completion");
            let [mut labels, mut expected] =
                [each(&items, "label"), expected.split_whitespace().collect()];
            labels.sort_unstable();
            expected.sort_unstable();
            assert_eq!(labels, expected, "{tail}");
        }
    }
}

#[test]
fn a_suggestion_replaces_what_is_typed_of_it() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, "");
        for (tail, label, expected) in [
            ("tar$0", "target", "target"),
            ("expect unit 1, sta$0", "states", "expect unit 1, states"),
            ("allow no-t$0", "no-target", "allow no-target"),
            ("target bus at top\nsolution { 🚗:R 🚗:$0 }", "🚗:L", "solution { 🚗:R 🚗:L }"),
        ] {
            client.write(&format!("{BOARD}{tail}"));
            let items = client.ask("completion");
            let at = each(&items, "label").iter().position(|found| *found == label).expect(tail);
            let text = encoding.apply(&client.text, &[items[at]["textEdit"].clone()].into());
            assert_eq!(text.lines().last(), Some(expected));
        }
    }
}
