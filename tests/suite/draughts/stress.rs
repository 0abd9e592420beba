//! `stress --rules`, on the move generators in `tests/contestant`.

use std::sync::LazyLock;

use checkers_sat::draughts::{Position, RuleSet};
use itertools::Itertools;

use crate::data;
use crate::support::{ROOT, Run, built_example, run};

static GENERATOR: LazyLock<String> = LazyLock::new(|| built_example("generator"));

fn stress(rules: &str, runs: usize, command: &[&str]) -> Run {
    let options = ["stress", "--rules", rules, "--runs", &runs.to_string(), "--time-limit", "60"];
    run(&[&options[..], &["--"], command].concat())
}

#[test]
fn a_right_generator_passes_in_every_rule_set() {
    for rules in RuleSet::ALL.iter().map(RuleSet::to_string) {
        let run = stress(&rules, 20, &[&GENERATOR, &rules, "none"]);
        assert!(run.stderr.starts_with("passed 20 positions") && run.answer().is_empty());
    }
}

#[test]
#[ignore = "shrinking thirteen positions is slow"]
fn each_flaw_in_the_table_is_caught_and_shrunk() {
    let page = data::text(format!("{ROOT}/tests/contestant/README.md"));
    let table = page.split("| Flaw | Rules |").nth(1).unwrap().lines().skip(2);
    let rows = table.take_while(|line| line.starts_with('|')).collect_vec();
    assert!(rows.len() >= 10);
    for row in rows {
        let cells = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect_vec();
        let ([flaw, rules], [passed, pieces]) = ([cells[1], cells[2]], [cells[4], cells[5]]);
        let run = stress(rules, 300, &[&GENERATOR, rules, flaw]);
        assert!(
            run.code == Some(1) && run.stderr.contains(&format!(" after {passed} position")),
            "{flaw}: {run:?}"
        );
        let position = Position::from_fen(&run.stdout, rules.parse::<RuleSet>().unwrap()).unwrap();
        assert_eq!(position.pieces().count().to_string(), pieces, "{flaw}");
        let (label, reason) = cells[6].split_once(':').unwrap();
        let finding = run.stderr.lines().find_map(|line| line.strip_prefix(label));
        assert!(finding.is_some_and(|it| it.contains(&format!(":{reason}"))), "{flaw}: {run:?}");
    }
}

#[test]
fn an_extra_move_gets_its_reason() {
    let run = stress("italian", 300, &[&GENERATOR, "italian", "takes-kings"]);
    assert!(run.stderr.contains("a man may not take the king on"), "{run:?}");
    let run = stress("english", 1, &["echo", "hello"]);
    assert!(run.code == Some(1) && run.stderr.contains("extra:    `hello`: "), "{run:?}");
}
