//! What has been proved of a position, in words.

use itertools::Itertools;

use crate::Limit;
use crate::cli::io::interrupt;
use crate::draughts::{Finding, Line, Move, Position, Rivals, Solution, Stipulation, Stop};
use crate::support::text::counted;

pub(super) struct Answer {
    pub position: Position,
    pub stipulation: Stipulation,
    pub finding: Finding,
}

impl Answer {
    /// The line of a solution, or else just the position.
    pub fn line(&self) -> Line {
        let alone = || Line::at(self.position.clone());
        self.finding.solution().map_or_else(alone, |solution| solution.line.clone())
    }

    /// The fewest moves that meet a stipulation with a length or a gain.
    pub fn length(&self) -> Option<usize> {
        let solution = self.finding.solution().filter(|it| it.other_keys.is_some())?;
        Some(solution.line.moves().len().div_ceil(2))
    }

    /// How many moves a key may take.
    fn most_moves(&self) -> usize {
        self.stipulation.within.map(usize::from).or(self.length()).unwrap_or_default()
    }

    /// The other first moves that have not been searched that deep.
    pub fn undecided_keys(&self) -> &[Move] {
        let keys = self.finding.solution().and_then(|solution| solution.other_keys.as_ref());
        keys.filter(|keys| usize::from(keys.searched) < self.most_moves())
            .map_or(&[], |it| &it.open)
    }

    /// What has left a part of the question open.
    pub fn stop(&self) -> Option<Stop> {
        match self.finding {
            Finding::Unknown { stop, .. } => Some(stop),
            _ => self.finding.solution()?.stop,
        }
    }

    pub fn starts_with_capture(&self) -> bool {
        let moves = self.position.legal_moves(&Limit::none());
        moves.is_ok_and(|moves| moves.iter().any(|first| !first.captured().is_empty()))
    }

    /// `win` or `gain 2`, with `ending` after the verb.
    pub fn aim(&self, ending: &str) -> String {
        match (&self.finding, self.stipulation.gain) {
            (Finding::Gain(Solution { may_end_early: true, .. }), Some(gain)) => {
                format!("gain{ending} {gain} or leave{ending} {} no move", !self.position.turn())
            }
            (_, Some(gain)) => format!("gain{ending} {gain}"),
            (_, None) => format!("win{ending}"),
        }
    }

    /// `wins in 3` or `gains 2 in 4`.
    pub fn achievement(&self, ending: &str) -> String {
        self.aim(ending) + &self.length().map_or(String::new(), |length| format!(" in {length}"))
    }

    /// What a pupil is asked for, which gives nothing away.
    pub fn task(&self) -> String {
        let mover = self.position.turn();
        match self.finding {
            Finding::Win(_) | Finding::Gain(_) => {
                format!("{mover} to play and {}", self.achievement(""))
            }
            Finding::Loss(_) => format!("{mover} to play; {} wins", !mover),
            Finding::Draw { .. } => format!("{mover} to play and draw"),
            _ => format!("{mover} to play"),
        }
    }

    /// The verdict with its line.
    pub fn headline(&self) -> String {
        let moves = self.line().numbered();
        if moves.is_empty() {
            self.verdict()
        } else {
            format!("{}: {}", self.verdict(), moves.join(" "))
        }
    }

    pub fn verdict(&self) -> String {
        let (mover, goal) = (self.position.turn(), self.aim("").replace(' ', " of "));
        match &self.finding {
            Finding::Gain(_) if self.starts_with_capture() => {
                format!("{mover} {}, starting with a compulsory capture", self.achievement("s"))
            }
            Finding::Win(_) | Finding::Gain(_) => format!("{mover} {}", self.achievement("s")),
            Finding::Loss(lost) if lost.line.moves().is_empty() => {
                format!("{mover} has no move, and has lost")
            }
            Finding::Loss(_) => format!("{mover} loses"),
            Finding::NotWithin(most) => format!("none: {mover} cannot force a {goal} in {most}"),
            Finding::Draw { .. } => "none: neither side can force a win".to_owned(),
            Finding::Unknown { stop: Stop::Depth, too_few } if self.stipulation.gain.is_some() => {
                format!(
                    "unknown: {mover} cannot force a {goal} in {too_few}, and no deeper gain is looked \
                 for; without --gain, a win or a draw of any length is"
                )
            }
            Finding::Unknown { stop, too_few } => {
                let proved =
                    format!("; it cannot be done in {}", counted((*too_few).into(), "move"));
                let proved = if *too_few > 0 { &proved } else { "" };
                format!("unknown: {}{proved}{}", cause(*stop), self.advice(*stop))
            }
        }
    }

    fn advice(&self, stop: Stop) -> &'static str {
        match (stop, self.stipulation.within.or(self.stipulation.gain)) {
            (Stop::Limit, _) if interrupt::was_pressed() => "",
            (Stop::Limit, _) => "; try a longer --time-limit",
            (_, None) => "; more time would not help, so try --gain or --in",
            (_, Some(_)) => "; more time would not help, so try a smaller --in",
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        match &self.finding {
            Finding::Draw { moves, undecided } => self.on_a_draw(moves, undecided),
            finding => {
                finding.solution().map_or(Vec::new(), |solution| match &solution.other_keys {
                    Some(keys) => self.on_keys(solution, keys),
                    None => on_the_line(solution).into_iter().collect(),
                })
            }
        }
    }

    fn on_a_draw(&self, moves: &[Move], undecided: &[Move]) -> Vec<String> {
        let (side, held) = (self.position.turn(), self.listed(moves));
        let mut remarks = vec![match moves {
            [] => "it is a draw".to_owned(),
            _ => format!("it is a draw, which {side} holds with {held}"),
        }];
        if !undecided.is_empty() {
            remarks.push(format!("not proved to draw or to lose: {}", self.listed(undecided)));
        }
        remarks
    }

    fn on_keys(&self, solution: &Solution, keys: &Rivals) -> Vec<String> {
        let (aim, aims, others) = (self.aim(""), self.aim("s"), self.listed(&keys.winning));
        let most = self.most_moves();
        let mut remarks = Vec::new();
        let is_whole = self.undecided_keys().is_empty();
        remarks.extend(match keys.winning.len() {
            0 => is_whole.then(|| format!("no other first move {aims} in {most}")),
            1 => Some(format!("another first move {aims} in {most}: {others}")),
            _ => Some(format!("other first moves {aim} in {most}: {others}")),
        });
        if !solution.duals.is_empty() {
            remarks.push(format!(
                "as quick, later in the line: {}",
                listed(&solution.line, &solution.duals)
            ));
        }
        remarks.extend(solution.stop.map(|stop| {
            let (cause, advice) = (cause(stop), self.advice(stop));
            if is_whole {
                return format!("{cause} before every later move was compared{advice}");
            }
            let (open, searched) = (self.listed(&keys.open), keys.searched);
            format!(
                "undecided first moves, searched only to move {searched}: {open}; {cause}{advice}"
            )
        }));
        remarks
    }

    pub fn listed(&self, first_moves: &[Move]) -> String {
        first_moves.iter().map(|first| self.position.written(first)).join(", ")
    }
}

fn on_the_line(solution: &Solution) -> Option<String> {
    let plies = counted(solution.line.moves().len(), "ply");
    (!solution.line.moves().is_empty()).then(|| {
        if solution.is_best_play {
            format!("this is best play: the quickest win against the longest defence, in {plies}")
        } else {
            "this line is one of many: there may be a quicker win, or a longer defence".to_owned()
        }
    })
}

pub(super) fn cause(stop: Stop) -> &'static str {
    match stop {
        Stop::Limit if interrupt::was_pressed() => "interrupted",
        Stop::Limit => "out of time",
        Stop::Memory => "out of memory",
        Stop::Depth => "some win is longer than the endgame tables can hold",
        Stop::Work => "the fixed effort for it is used up",
    }
}

/// Moves in the place of some plies of the `line`.
pub(super) fn listed(line: &Line, moves: &[(usize, Move)]) -> String {
    moves.iter().map(|(ply, played)| line.in_place_of(*ply, played)).join(", ")
}
