//! Routes and verdicts where a proof is out of reach.

use serde_json::Value;

use crate::harness::{KLOTSKI, piped};

/// A route takes a moment to find, and a proof far longer than any test.
const ROOMY: &str = "board { AABCD / AAEFG / HIJJK / LMNOK / P..QR / SSTUV / W..XY }\nlabeled all\ntarget A at bottom\n";

fn quick(flags: &str) -> Value {
    let arguments = format!("solve - --method quick --format json --time-limit 0 {flags}");
    piped(&arguments, ROOMY).exits(0).record("solution")
}

#[test]
fn the_route_is_the_same_on_any_threads_and_never_longer_with_more_effort() {
    let first = quick("--threads 1");
    assert_eq!(quick("--threads 3 --effort 1"), first);
    assert!(quick("--effort 2")["length"].as_u64() <= first["length"].as_u64());
}

#[test]
fn a_limit_that_stops_the_effort_is_reported_with_the_route_so_far() {
    let run = piped("solve - --method quick --effort 1000 --time-limit 8", ROOMY).exits(3);
    let message = "the time limit ran out before the search for a shorter solution had ended";
    assert!(run.stderr.contains(message), "{}", run.stderr);
    assert!(run.stdout.contains("unit moves"), "{}", run.stdout);
}

#[test]
fn effort_is_refused_where_it_would_do_nothing() {
    let run = piped("solve - --effort 2", KLOTSKI).exits(2);
    assert!(run.stderr.contains("`--effort` goes with `--method quick`"), "{}", run.stderr);
    piped("solve - --method quick --effort 0", KLOTSKI).exits(2);
}

#[test]
fn one_route_gives_the_verdict_and_bounds_every_metric() {
    let run = piped("check - --format json --time-limit 8", ROOMY).exits(0);
    let record = run.record("puzzle");
    assert_eq!(record["verdict"], "solvable");
    let bounds = record["bounds"].as_object().unwrap();
    assert_eq!(bounds.len(), 3, "{record}");
    assert!(bounds.values().all(|it| it[1].as_u64() > it[0].as_u64()), "{record}");
}

#[test]
fn a_route_that_is_not_proved_is_not_written() {
    let run = piped("solve - --write --time-limit 4", ROOMY).exits(3);
    assert_eq!(run.stdout, ROOMY);
}
