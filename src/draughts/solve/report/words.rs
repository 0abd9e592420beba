//! A report in words. Nothing is decided here.

use std::fmt;

use itertools::Itertools;

use super::problem::KING_COUNTS;
use super::{Alternative, Author, Course, Flaw, Judgement, Prospect, Report, Soundness};
use crate::draughts::{Finding, GameResult, Line, Move, Solution, Stipulation, Stop};
use crate::text::{counted, listed};

impl fmt::Display for Soundness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["sound", "cooked", "has a dual", "unsound", "undecided"][*self as usize])
    }
}

/// The finding with its line, as in `White wins in 2: 1. 27-23 19x26 2. 31x13`.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.line().numbered().join(" ");
        write!(f, "{}{}{moves}", self.headline(), if moves.is_empty() { "" } else { ": " })
    }
}

impl Report {
    /// `win`, `draw` or `gain 2`, with `ending` after the verb.
    pub(crate) fn aim(&self, ending: &str) -> String {
        match (&self.finding, amount(self.stipulation)) {
            (Finding::Gain(Solution { may_end_early: true, .. }), Some(gain)) => {
                format!("gain{ending} {gain} or leave{ending} {} no move", !self.position.turn())
            }
            (_, Some(gain)) => format!("gain{ending} {gain}"),
            (Finding::Draw { .. }, _) => format!("draw{ending}"),
            (_, None) => format!("win{ending}"),
        }
    }

    /// What a pupil is asked for, which gives nothing away: `White to play and win in 3`.
    pub fn task(&self) -> String {
        let mover = self.position.turn();
        match self.finding {
            Finding::Loss(_) => format!("{mover} to play; {} wins", !mover),
            Finding::NotWithin(_) | Finding::Unknown { .. } => format!("{mover} to play"),
            _ => format!("{mover} to play and {}{}", self.aim(""), within(self.length())),
        }
    }

    /// The finding without its line.
    pub(crate) fn headline(&self) -> String {
        let mover = self.position.turn();
        let goal = amount(self.stipulation).map_or("win".to_owned(), |it| format!("gain of {it}"));
        let achieves = format!("{mover} {}{}", self.aim("s"), within(self.length()));
        match self.finding {
            Finding::Gain(_) if self.starts_with_capture() => {
                format!("{achieves}, starting with a compulsory capture")
            }
            Finding::Win(_) | Finding::Gain(_) => achieves,
            Finding::Loss(_) if self.position.is_over() => {
                format!("{mover} has no move, and has lost")
            }
            Finding::Loss(_) => format!("{mover} loses"),
            Finding::NotWithin(most) => format!("none: {mover} cannot force a {goal} in {most}"),
            Finding::Draw { .. } => "none: neither side can force a win".to_owned(),
            Finding::Unknown { stop: Stop::Depth, too_few } if self.stipulation.gain.is_some() => {
                format!(
                    "unknown: {mover} cannot force a {goal} in {too_few}, and no deeper gain is looked for"
                )
            }
            Finding::Unknown { stop, too_few: 0 } => format!("unknown: {}", self.cause(stop)),
            Finding::Unknown { stop, too_few } => {
                let depth = counted(too_few.into(), "move");
                format!("unknown: {}; it cannot be done in {depth}", self.cause(stop))
            }
        }
    }

    /// What else there is to say: of the line, of other moves, and of the author's claim.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = match (&self.finding, self.finding.solution()) {
            (Finding::Draw { .. }, _) => self.on_a_draw(),
            (_, Some(solution)) if self.length().is_some() => self.on_keys(solution),
            (_, solution) => solution.and_then(on_the_line).into_iter().collect(),
        };
        remarks.extend(self.objections());
        remarks.extend(self.on_the_score());
        let upheld = self.author.as_ref().filter(|it| it.judgement == Some(Judgement::Holds));
        if let Some(author) = upheld.filter(|it| it.key_ply() > 0 && !it.is_reversed) {
            remarks.push(format!("the author claims {}, which is right", author.in_words()));
        }
        let soundness = self.soundness();
        let is_flawed =
            upheld.is_some() && matches!(soundness, Soundness::Cooked | Soundness::Dual);
        let is_news =
            self.is_examined && self.length().is_none() && !self.examined.moves.is_empty();
        if self.doubt().is_none() && (is_flawed || is_news) {
            remarks.push(format!("{soundness}: {}", self.grounds()));
        }
        remarks
    }

    fn on_a_draw(&self) -> Vec<String> {
        let (keys, open) = (self.listed(self.moves(Prospect::Key)), self.listed(self.undecided()));
        let holds = format!(", which {} holds with {keys}", self.position.turn());
        let draw = format!("it is a draw{}", if keys.is_empty() { "" } else { &holds });
        let open = (!open.is_empty()).then(|| format!("not proved to draw or to lose: {open}"));
        [draw].into_iter().chain(open).collect()
    }

    fn on_keys(&self, Solution { line, duals, stop, .. }: &Solution) -> Vec<String> {
        let others = self.moves(Prospect::Key).filter(|it| it.outcome() != line.moves[0].outcome());
        let (others, most) = (others.collect_vec(), within(self.most_moves()));
        let (names, open) = (self.listed(others.iter().copied()), self.listed(self.undecided()));
        let lasting = if self.moves(Prospect::Fleeting).count() > 0 { " and keeps it" } else { "" };
        let keys = match others.len() {
            0 if !open.is_empty() => None,
            0 => Some(format!("no other first move {}{most}{lasting}", self.aim("s"))),
            1 => Some(format!("another first move {}{most}: {names}", self.aim("s"))),
            _ => Some(format!("other first moves {}{most}: {names}", self.aim(""))),
        };
        let duals = (!duals.is_empty())
            .then(|| format!("as quick, later in the line: {}", later(line, duals)));
        let stop = stop.map(|stop| self.cause(stop)).map(|cause| match self.searched() {
            Some(searched) if !open.is_empty() => {
                format!("undecided first moves, searched only to move {searched}: {open}; {cause}")
            }
            _ => format!("{cause} before every later move was compared"),
        });
        [keys, duals, stop].into_iter().flatten().collect()
    }

    /// What keeps the author's claim from holding. The gravest comes first.
    fn objections(&self) -> Vec<String> {
        let Some(author) = &self.author else { return Vec::new() };
        let (claim, aim) = (
            author.in_words(),
            if author.claim == GameResult::Draw { "draw".to_owned() } else { self.aim("") },
        );
        let proved = author.judgement.and_then(|judgement| {
            Some(match judgement {
                Judgement::Holds => return None,
                Judgement::WrongResult(truth) => {
                    format!("the author claims {claim}, but it is {}", result(truth))
                }
                Judgement::TooShort => format!("the author claims {claim}, which cannot be forced"),
                Judgement::Refuted(ply) => {
                    format!(
                        "{} does not {aim}{}",
                        self.authors(author, ply),
                        within(author.task.within)
                    )
                }
                Judgement::NotWithin(ply) => format!(
                    "{} does not {aim}{}; it may need more moves",
                    self.authors(author, ply),
                    within(self.most_moves())
                ),
                Judgement::Unproved(ply, stop) => {
                    format!(
                        "{} is not proved to {aim}{}: {}",
                        self.authors(author, ply),
                        author.against(ply),
                        self.cause(stop)
                    )
                }
                Judgement::Undecided => {
                    format!("the author claims {claim}, which is neither proved nor refuted")
                }
            })
        });
        let objections = match &author.flaw {
            Some(Flaw::Illegal(at)) => {
                [Some(format!("the author's solution fails at {at}")), proved]
            }
            Some(Flaw::Unreadable(at)) => {
                [proved, Some(format!("the author's solution is unreadable at {at}"))]
            }
            None => [proved, None],
        };
        objections.into_iter().flatten().collect()
    }

    /// A later move is named with its branch: the move by which the author has left the printed line.
    fn authors(&self, Author { line, .. }: &Author, ply: usize) -> String {
        let name = |ply: usize| line.in_place_of(ply, &line.moves[ply]);
        match line.plies_shared_with(&self.line()) {
            parting if parting < ply => {
                format!("the author's {}, in the branch {},", name(ply), name(parting))
            }
            _ => format!("the author's {}", name(ply)),
        }
    }

    /// Why the problem has its [`soundness`](Self::soundness).
    pub fn reason(&self) -> String {
        // What is proved stays so, whatever else is still open.
        let is_proved =
            self.soundness() == Soundness::Undecided && self.finding.solution().is_some();
        let proved = is_proved.then(|| self.to_string());
        proved.into_iter().chain([self.grounds()]).chain(self.on_the_score()).join("; ")
    }

    fn on_the_score(&self) -> Option<String> {
        let author = self.author.as_ref().filter(|author| author.is_reversed)?;
        Some(format!(
            "the result is written the other way round, and is read as {}",
            author.in_words()
        ))
    }

    fn grounds(&self) -> String {
        let (line, ply, aims) = (&self.examined, self.key_ply(), self.aim("s"));
        let numbered =
            |keys: Vec<&Move>| keys.iter().map(|key| line.in_place_of(ply, key)).join(", ");
        let is_solution = |key: &&Move| self.no_cooks().all(|it| it.played != **key);
        let keys = self.moves(Prospect::Key).filter(is_solution).collect_vec();
        let has_finding = !matches!(self.finding, Finding::NotWithin(_) | Finding::Unknown { .. });
        let branch = match line.moves.first().filter(|_| ply > 0) {
            Some(defence) => format!("after {}, ", line.in_place_of(0, defence)),
            None => String::new(),
        };
        match self.soundness() {
            Soundness::Undecided
                if !has_finding && self.author.as_ref().is_none_or(|it| it.flaw.is_none()) =>
            {
                let finding = self.headline();
                let finding = finding.split_once(": ").map_or(&*finding, |it| it.1).to_owned();
                let is_unknown = matches!(self.finding, Finding::Unknown { .. });
                let open = self.still_open().filter(|_| is_unknown);
                [finding].into_iter().chain(open).chain(self.objections()).join("; ")
            }
            _ if self.doubt().is_some() => self.objections().join("; "),
            Soundness::Unsound => self.headline(),
            Soundness::Cooked if self.follows_author() => {
                let cooks = numbered(self.cooks().collect());
                format!("{branch}another first move {aims}: {cooks}{}", self.on_time("; "))
            }
            Soundness::Cooked => {
                let (aim, time) = (self.aim(""), self.on_time("; "));
                format!("{branch}several first moves {aim}: {}{time}", numbered(keys))
            }
            Soundness::Dual => {
                format!("another later move {aims}: {}; {}", later(line, &self.duals), self.scope())
            }
            _ if keys.is_empty() => self.on_a_draw().join("; "),
            _ if self.follows_author() => format!("the solution {aims}, and {}", self.scope()),
            _ => format!("{branch}{} {aims}, and {}", line.in_place_of(ply, keys[0]), self.scope()),
        }
    }

    /// How far it is proved that there is no second key.
    fn scope(&self) -> String {
        let none = format!("no other first move {}", self.aim("s"));
        let mut scope = match (self.searched(), &self.finding) {
            (None, _) => none,
            (_, Finding::Draw { .. }) => {
                format!(
                    "these are not proved to draw or to lose: {}",
                    self.listed(self.undecided())
                )
            }
            (Some(0), _) => "the other first moves are not searched".to_owned(),
            (Some(moves), _) => format!("{none} in {}", counted(moves.into(), "move")),
        };
        if self.moves(Prospect::Key).count() > 1 + self.other_keys().count() {
            scope += ", but for other landing squares";
        }
        scope += &self.on_time(", except that ");
        if let Some(stop) = self.examination_stop.or(self.stop()) {
            scope.extend(["; then ", &self.cause(stop)]);
            scope.extend(self.still_open().map(|open| format!("; {open}")));
        }
        scope
    }

    /// The moves that keep the verdict from being reached.
    fn still_open(&self) -> Option<String> {
        let keys = self.moves(Prospect::Open).map(|key| (self.key_ply(), key));
        let open = keys.chain(self.open_dual.iter().map(|(ply, rival)| (*ply, rival)));
        let open = open.map(|(ply, played)| self.examined.in_place_of(ply, played)).collect_vec();
        (!open.is_empty()).then(|| format!("still open: {}", listed(&open)))
    }

    /// The other keys that only lose time, or that may, behind an `opening` if there are any.
    fn on_time(&self, opening: &str) -> String {
        let name = |it: &Alternative| self.examined.in_place_of(it.ply, &it.played);
        let is_proved = |it: &&Alternative| matches!(it.course, Course::LosesTime);
        let (proved, open): (Vec<_>, Vec<_>) = self.no_cooks().partition(is_proved);
        let remarks = [
            (proved, ["only loses time", "only lose time"]),
            (open, ["wins, but may only lose time", "win, but may only lose time"]),
        ];
        let remarks = remarks.into_iter().filter(|it| !it.0.is_empty()).map(|(moves, verbs)| {
            let verb = verbs[usize::from(moves.len() > 1)];
            format!("{} {verb}", moves.into_iter().map(name).join(", "))
        });
        remarks
            .zip([opening, ", and "])
            .flat_map(|(text, before)| [before.to_owned(), text])
            .collect()
    }

    /// The length and a line of each cook, or of each dual if that is the verdict.
    pub fn second_solutions(&self) -> Vec<String> {
        let is_shown = |it: &&Alternative| match self.soundness() {
            Soundness::Cooked => it.ply == self.key_ply(),
            verdict => verdict == Soundness::Dual,
        };
        let shown = self.alternatives.iter().filter(is_shown).filter_map(|it| {
            let Course::Wins(line) = &it.course else { return None };
            let (name, moves) = (line.in_place_of(it.ply, &it.played), line.numbered());
            let (length, rest) = (moves.len().div_ceil(2), moves[it.ply + 1..].iter());
            let moves = std::iter::once(&name).chain(rest).join(" ");
            Some(format!("{name} {} in {length}: {moves}", self.aim("s")))
        });
        shown.collect()
    }

    fn listed<'a>(&self, first_moves: impl Iterator<Item = &'a Move>) -> String {
        first_moves.map(|first| self.position.written(first)).join(", ")
    }

    fn cause(&self, stop: Stop) -> String {
        if stop == Stop::Limit && self.was_interrupted {
            "interrupted".to_owned()
        } else {
            stop.to_string()
        }
    }
}

impl Author {
    /// The defences to the move at this `ply` that are still open.
    fn against(&self, ply: usize) -> String {
        let replies = self.open_defences.iter().map(|it| self.line.in_place_of(ply + 1, it));
        match replies.collect_vec() {
            none if none.is_empty() => String::new(),
            replies => format!(" against {}", listed(&replies)),
        }
    }

    fn in_words(&self) -> String {
        let claim =
            amount(self.task).map_or(result(self.claim), |gain| format!("a gain of {gain}"));
        claim + &within(self.task.within)
    }
}

fn on_the_line(solution: &Solution) -> Option<String> {
    let plies = counted(solution.line.moves.len(), "ply");
    (!solution.line.moves.is_empty()).then(|| {
        if solution.is_best_play {
            format!("this is best play: the quickest win against the longest defence, in {plies}")
        } else {
            "this line is one of many: there may be a quicker one, or a longer defence".to_owned()
        }
    })
}

fn result(result: GameResult) -> String {
    match result {
        GameResult::Win(winner) => format!("a win for {winner}"),
        GameResult::Draw => "a draw".to_owned(),
    }
}

/// The gain that a `task` asks for.
fn amount(task: Stipulation) -> Option<String> {
    task.gain.map(|gain| format!("{gain}{}", if task.counts_kings { KING_COUNTS } else { "" }))
}

fn within(moves: Option<u8>) -> String {
    moves.map_or(String::new(), |moves| format!(" in {moves}"))
}

/// Moves in the place of some plies of the `line`.
fn later(line: &Line, moves: &[(usize, Move)]) -> String {
    moves.iter().map(|(ply, played)| line.in_place_of(*ply, played)).join(", ")
}
