//! The JSON of `solve`.

use checkers_sat::Colour;
use checkers_sat::draughts::{
    Alternative, Author, Course, Finding, GameResult, Judgement, Line, Move, Prospect, Report,
    Ruling, Soundness, Stop,
};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::io::input::Input;
use crate::cli::io::json;

pub(super) const VERSION: u32 = 2;

/// The line for a `report` on the position in this `source_line`. It starts with `more` fields.
pub(super) fn line(
    input: Input,
    more: impl Serialize,
    source_line: Option<usize>,
    report: &Report,
    soundness: Option<Soundness>,
) -> String {
    let place =
        json::both(json!({"source_line": source_line}), json::of_position(&report.position));
    json::line(VERSION, input, json::both(json::both(more, place), fields(report, soundness)))
}

fn fields(report: &Report, soundness: Option<Soundness>) -> Value {
    let (line, solution) = (report.line(), report.finding.solution());
    let written =
        |moves: Vec<&Move>| moves.iter().map(|it| report.position.written(it)).collect_vec();
    let mut keys: Vec<_> = report.moves(Prospect::Key).collect();
    keys.sort_by_key(|&key| Some(key) != line.moves().first());
    let (finding, keys, drawing_moves) = match report.finding {
        Finding::Win(_) => ("win", keys, vec![]),
        Finding::Gain(_) => ("gain", keys, vec![]),
        Finding::Loss(_) => ("loss", vec![], vec![]),
        Finding::Draw { .. } => ("draw", vec![], keys),
        Finding::NotWithin(_) => ("not_within", vec![], vec![]),
        _ => ("unknown", vec![], vec![]),
    };
    let duals = solution.into_iter().flat_map(|solution| &solution.duals);
    let duals = duals
        .map(|(ply, dual)| json!({"ply": ply + 1, "move": line.positions()[*ply].written(dual)}));
    let if_any = |moves| Some(written(moves)).filter(|it| !it.is_empty());
    let stop = report.stop().map(|stop| match stop {
        Stop::Limit => "time",
        Stop::Memory => "memory",
        Stop::Depth => "depth",
        _ => "work",
    });
    let soundness = soundness.map(|it| it.to_string().replace("has a ", "")).map(|verdict| {
        let alternatives = report.alternatives.iter().map(|it| alternative(it, report));
        json!({
            "verdict": verdict,
            "reason": report.reason(),
            "searched": report.searched(),
            "alternatives": alternatives.collect_vec(),
        })
    });
    json::present(json!({
        "finding": finding,
        "length": report.length(),
        "line": line.written(),
        "best_play": solution.is_some_and(|solution| solution.is_best_play),
        "keys": written(keys),
        "duals": duals.collect_vec(),
        "drawing_moves": if_any(drawing_moves),
        "undecided": if_any(report.undecided().collect()),
        "stop": stop,
        "starts_with_capture": report.starts_with_capture(),
        "author": report.author.as_ref().and_then(authors_move),
        "claim": report.author.as_ref().map(claim),
        "soundness": soundness.map(json::present),
    }))
}

fn alternative(Alternative { ply, played, course, .. }: &Alternative, report: &Report) -> Value {
    let (name, line) = match course {
        Course::Wins(line) => ("wins", Some(line)),
        Course::LosesTime => ("loses_time", None),
        _ => ("unknown", None),
    };
    json::present(json!({
        "ply": ply + 1,
        "move": report.examined.positions()[*ply].written(played),
        "course": name,
        "length": line.map(|line| line.moves().len().div_ceil(2)),
        "line": line.map(Line::written),
    }))
}

fn authors_move(author: &Author) -> Option<Value> {
    let verdict = match author.judgement? {
        Judgement::Holds => "sound",
        Judgement::Unproved(..) | Judgement::NotWithin(_) => "unproved",
        _ => "refuted",
    };
    let ply = author.ply_at_issue?;
    Some(json!({"ply": ply + 1, "move": author.line.written()[ply], "verdict": verdict}))
}

fn claim(author: &Author) -> Value {
    let result = match author.claim {
        _ if author.task.gain.is_some() => "gain",
        GameResult::Win(Colour::White) => "white",
        GameResult::Win(Colour::Black) => "black",
        GameResult::Draw => "draw",
    };
    let verdict = match author.ruling() {
        Ruling::Illegal => "illegal",
        Ruling::Refuted => "refuted",
        Ruling::Unreadable => "unreadable",
        Ruling::Proved => "proved",
        _ => "unproved",
    };
    let reversed = author.is_reversed.then_some(true);
    json::present(json!({"result": result, "verdict": verdict, "reversed": reversed}))
}
