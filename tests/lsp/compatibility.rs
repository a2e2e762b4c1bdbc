//! Today's server keeps the promises of every release.

use std::fs;

use serde_json::Value;

use crate::client::Client;
use crate::frozen::{keeps, releases};
use crate::text::{list, string};

#[test]
fn capabilities_and_answers_are_what_they_were() {
    for release in releases() {
        let promised: Value =
            serde_json::from_slice(&fs::read(release.join("protocol.json")).unwrap()).unwrap();
        let mut client = Client::with(string(&promised["text"]));
        for (path, offer) in promised["capabilities"].as_object().unwrap() {
            let found = client.capabilities.pointer(path).unwrap_or(&Value::Null);
            let is_offered = match offer {
                Value::Array(items) => items.iter().all(|item| list(found).contains(item)),
                _ => !matches!(found, Value::Null | Value::Bool(false)),
            };
            assert!(is_offered, "{path}: {found}");
        }
        client.wait_for_counts(1);
        for call in list(&promised["requests"]) {
            let result = client.request(string(&call["method"]), call["params"].clone()).unwrap();
            assert!(keeps(&result, &call["result"]), "{call}\n{result}");
        }
    }
}
