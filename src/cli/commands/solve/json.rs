//! The JSON of `solve`.

use checkers_sat::Colour;
use checkers_sat::draughts::{
    Author, Finding, Flaw, GameResult, Judgement, Move, Prospect, Report, Soundness, Stop,
};
use serde::Serialize;

use crate::cli::draughts::JsonPosition;
use crate::cli::io::json;
use crate::cli::pipeline::Job;

const VERSION: u32 = 2;

pub(super) fn line(job: Job, object: impl Serialize) -> String {
    json::line_in_version(VERSION, job.input, object)
}

#[derive(Serialize)]
pub(super) struct Json {
    source_line: Option<usize>,
    #[serde(flatten)]
    position: JsonPosition,
    finding: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u8>,
    line: Vec<String>,
    best_play: bool,
    keys: Vec<String>,
    duals: Vec<JsonDual>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drawing_moves: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<&'static str>,
    starts_with_capture: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<JsonAuthor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<JsonClaim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    soundness: Option<JsonSoundness>,
}

#[derive(Serialize)]
struct JsonDual {
    ply: usize,
    r#move: String,
}

#[derive(Serialize)]
struct JsonAuthor {
    ply: usize,
    r#move: String,
    verdict: &'static str,
}

#[derive(Serialize)]
struct JsonClaim {
    result: &'static str,
    verdict: &'static str,
}

#[derive(Serialize)]
struct JsonSoundness {
    verdict: String,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    searched: Option<u8>,
}

impl Json {
    pub fn new(source_line: Option<usize>, report: &Report, soundness: Option<Soundness>) -> Self {
        let (line, solution) = (report.line(), report.finding.solution());
        let written =
            |moves: Vec<&Move>| moves.iter().map(|it| report.position.written(it)).collect();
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
        let duals = duals.map(|(ply, dual)| JsonDual {
            ply: ply + 1,
            r#move: line.positions()[*ply].written(dual),
        });
        Self {
            source_line,
            position: JsonPosition::alone(&report.position),
            finding,
            length: report.length(),
            line: line.written(),
            best_play: solution.is_some_and(|solution| solution.is_best_play),
            keys: written(keys),
            duals: duals.collect(),
            drawing_moves: written(drawing_moves),
            undecided: written(report.undecided().collect()),
            stop: report.stop().map(|stop| match stop {
                Stop::Limit => "time",
                Stop::Memory => "memory",
                Stop::Depth => "depth",
                _ => "work",
            }),
            starts_with_capture: report.starts_with_capture(),
            author: report.author.as_ref().and_then(|author| JsonAuthor::of(author, report)),
            claim: report.author.as_ref().map(JsonClaim::of),
            soundness: soundness.map(|soundness| JsonSoundness {
                verdict: soundness.to_string().replace("has a ", ""),
                reason: report.reason(),
                searched: report.searched(),
            }),
        }
    }
}

impl JsonAuthor {
    /// The move that fails, or else the first that leaves the printed line.
    fn of(author: &Author, report: &Report) -> Option<Self> {
        let (ply, verdict) = match author.judgement? {
            Judgement::Holds if author.flaw.is_none() => {
                (author.line.plies_shared_with(&report.line()), "sound")
            }
            Judgement::Refuted(ply) => (ply, "refuted"),
            Judgement::WrongResult(_) | Judgement::TooShort => (author.key_ply(), "refuted"),
            Judgement::Unproved(ply, _) | Judgement::NotWithin(ply) => (ply, "unproved"),
            _ => return None,
        };
        let r#move = author.line.written().into_iter().nth(ply)?;
        Some(Self { ply: ply + 1, r#move, verdict })
    }
}

impl JsonClaim {
    fn of(author: &Author) -> Self {
        let result = match author.claim {
            _ if author.task.gain.is_some() => "gain",
            GameResult::Win(Colour::White) => "white",
            GameResult::Win(Colour::Black) => "black",
            GameResult::Draw => "draw",
        };
        let verdict = match (&author.flaw, author.judgement) {
            (Some(Flaw::Illegal(_)), _) => "illegal",
            (_, Some(judgement)) if judgement.is_refutation() => "refuted",
            (Some(Flaw::Unreadable(_)), _) => "unreadable",
            (_, Some(Judgement::Holds)) => "proved",
            _ => "unproved",
        };
        Self { result, verdict }
    }
}
