//! Every view of a problem, held against the others and against plain minimax.

use std::collections::BTreeSet;

use checkers_sat::Limit;
use checkers_sat::draughts::{Position, RuleSet};
use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::positions::{ending, sample};
use super::solving::{after, is_won, successors};
use super::worksheet;
use crate::support::Scratch;

const MOST: usize = 3;
const OPTIONS: [&str; 4] = ["", "--in 3", "--cooks", "--cooks --in 3"];

/// One problem under one set of options.
struct View {
    options: &'static str,
    json: Value,
    text: String,
    card: String,
}

/// A diagram alone, with its side's win claimed, with a wrong or right first move, and with the
/// solver's own line.
fn versions(position: &Position, line: &Value, pick: usize) -> [String; 4] {
    let legal = position.legal_moves(&Limit::none()).unwrap();
    let first = legal.get(pick % legal.len().max(1)).map_or(String::new(), ToString::to_string);
    let line = line.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).join(" ");
    let wins =
        if position.turn() == Position::start(position.rules()).turn() { "1-0" } else { "0-1" };
    ["*".to_owned(), wins.to_owned(), format!("{first} {wins}"), format!("{line} *")]
        .map(|moves| format!("[FEN \"{position}\"] {moves}\n"))
}

fn views(set: RuleSet, pdn: &str) -> Vec<Vec<View>> {
    let scratch = Scratch::new();
    scratch.write("p.pdn", pdn);
    let mut views = pdn.lines().map(|_| Vec::new()).collect_vec();
    for options in OPTIONS {
        let run = |more| {
            let command = format!("solve p.pdn --rules {set} --time-limit 100 {options} {more}");
            scratch.run(&command.split_whitespace().collect_vec())
        };
        let (text, objects) = (run("--html p.html").stdout, run("--json").objects());
        let page = scratch.read("p.html");
        let cards = page.split("</main>").next().unwrap().split("<article").skip(1);
        for (index, (json, card)) in objects.into_iter().zip_eq(cards).enumerate() {
            let label = format!("p.pdn:{}: ", index + 1);
            let text = text.lines().filter_map(|line| line.strip_prefix(&label)).join("\n");
            views[index].push(View { options, json, text, card: card.to_owned() });
        }
    }
    views
}

/// The positions after the first moves that win in so many `moves`.
fn keys_by_minimax(position: &Position, moves: usize) -> BTreeSet<String> {
    let keys = successors(position).into_iter().filter(|it| is_won(it, None, moves - 1));
    keys.map(|it| it.to_string()).collect()
}

impl View {
    fn keys(&self, position: &Position) -> BTreeSet<String> {
        let keys = self.json["keys"].as_array().unwrap().iter();
        keys.map(|key| after(position, key).to_string()).collect()
    }

    fn verdict(&self) -> &str {
        self.json["soundness"]["verdict"].as_str().unwrap_or_default()
    }

    /// Holds its text, its JSON and its card against each other and against minimax.
    fn check(&self, position: &Position, all_keys: &BTreeSet<String>) {
        let Self { options, json, text, card } = self;
        let (keys, quick) = (self.keys(position), keys_by_minimax(position, MOST));
        let context = format!("{options}\n{json}\n{text}");
        assert!(keys.is_subset(all_keys) && quick.is_subset(all_keys), "{context}");
        assert!(!options.contains("--in") || keys == quick, "{context}");
        assert_eq!(json["finding"] == "win", !keys.is_empty(), "{context}");
        if options.contains("--cooks") {
            let (word, flag) = match self.verdict() {
                "sound" => ("sound", "<mark></mark>"),
                "cooked" => ("cooked", "Cooked"),
                "dual" => ("has a dual", "Has a dual"),
                "unsound" => {
                    ("unsound", if json["claim"].is_null() { "Unsound" } else { "refuted" })
                }
                _ => ("undecided", "</mark>"),
            };
            assert_eq!(*text, format!("{word}: {}", json["soundness"]["reason"].as_str().unwrap()));
            assert!(card.contains(flag) || json["claim"]["verdict"] == "proved", "{context}");
            assert_eq!(card.contains("<mark></mark>"), word == "sound", "{context}");
        }
        if json["finding"] == "win" {
            let ends_game = |key: &String| key.contains(":W:") || key.ends_with(":B");
            match self.verdict() {
                "sound" | "dual" => {
                    assert!(keys.len() == 1 || keys.iter().all(ends_game), "{context}");
                }
                "cooked" => assert!(keys.len() > 1, "{context}"),
                _ => {}
            }
            self.check_replies(position, all_keys);
        }
    }

    fn check_replies(&self, position: &Position, all_keys: &BTreeSet<String>) {
        let turn = worksheet::first_turn(&self.card).unwrap();
        assert_eq!(worksheet::moves(&turn).len(), successors(position).len());
        for answer in worksheet::moves(&turn) {
            let (next, says) =
                (worksheet::after(position, &answer["step"]), answer["says"].as_str().unwrap());
            let wins = all_keys.contains(&next.to_string());
            let length = self.json["length"].as_u64();
            let is_right = wins && length.is_none_or(|it| is_won(&next, None, it as usize - 1));
            let context = format!("{position} {}: {says}", self.options);
            assert_eq!(answer["verdict"], if is_right { "right" } else { "wrong" }, "{context}");
            assert!(wins || !says.contains("too slow"), "{context}");
        }
    }
}

#[test]
fn no_two_views_of_a_problem_contradict_each_other() {
    let mut verdicts = Vec::new();
    // Each run builds its tables anew, and with flying kings those of four pieces take a second.
    for (set, pieces) in [(RuleSet::English, 4), (RuleSet::Czech, 3)] {
        let mut positions = sample(20, &ending(set, 2));
        // Duals are rare among random endings.
        positions.push(Position::from_fen("W:WK13,K16:BK25", set).unwrap());
        positions.retain(|it| it.pieces().count() <= pieces);
        positions.retain(|it| it.pieces().map(|it| it.1.colour).unique().count() == 2);
        let scratch = Scratch::new();
        let fens = scratch.write("p.fen", positions.iter().join("\n"));
        let solved = scratch
            .run(&["solve", fens, "--rules", &set.to_string(), "--json", "--time-limit", "100"])
            .objects();
        let pdn = (0..).zip(&positions).flat_map(|(at, it)| versions(it, &solved[at]["line"], at));
        for (position, versions) in
            positions.iter().zip_eq(views(set, &pdn.collect::<String>()).chunks(4))
        {
            // With so few pieces, the tables decide every first move for the bare diagram's `--cooks`.
            let all_keys = versions[0][2].keys(position);
            versions.iter().flatten().for_each(|view| view.check(position, &all_keys));
            for (one, other) in versions.iter().flat_map(|views| iproduct!(views, views)) {
                let context = format!("{}\n{}\n{}", one.json, other.json, other.text);
                let claims = [one, other].map(|it| it.json["claim"]["verdict"].as_str());
                assert_ne!(claims, [Some("proved"), Some("refuted")], "{context}");
                if one.verdict() == "sound" {
                    assert_ne!(other.verdict(), "unsound", "{context}");
                    let is_for_good =
                        !one.options.contains("--in") || other.options.contains("--in");
                    let objects = ["cooked", "has a dual"].iter().any(|it| other.text.contains(it));
                    assert!(!(is_for_good && objects), "{context}");
                }
            }
            for (bare, written) in
                versions[0].iter().zip(&versions[3]).filter(|it| it.0.json["finding"] == "win")
            {
                assert_eq!(
                    bare.verdict() == "cooked",
                    written.verdict() == "cooked",
                    "{}",
                    written.json
                );
            }
            verdicts.extend(versions.iter().flatten().map(|view| view.verdict().to_owned()));
        }
    }
    let counts = verdicts.into_iter().counts();
    assert!(counts.len() == 6 && counts["sound"] > 20, "{counts:?}");
}
