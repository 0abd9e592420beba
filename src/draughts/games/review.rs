//! Replaying a game as it is written, with its variations.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::movetext::{Item, Movetext, Outline};
use super::verify::{captures_through, readings};
use crate::Limit;
use crate::draughts::notation::{Context, Cursor, ReadError, Score, Step, read_in_game};
use crate::draughts::rules::line::Line;
use crate::draughts::{Breach, Move, Notation, Position, Rules};
use crate::error::Result;
use crate::geometry::Colour;
use crate::text::{printable, quoted};

/// An ambiguous move is followed in this many readings at most, until later moves decide.
const MOST_READINGS: usize = 64;

/// Whose move it is, and the number that the game gives it. It displays as `move 12 (Black)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// Twice the number, and one more for the second move under it.
    beat: usize,
    pub side: Colour,
}

impl Turn {
    pub fn number(self) -> usize {
        self.beat / 2
    }

    /// Whether the move is the second under its number.
    pub(super) fn is_second(self) -> bool {
        self.beat % 2 == 1
    }

    fn next(self) -> Self {
        Self { beat: self.beat + 1, side: !self.side }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ({})", self.number(), self.side)
    }
}

/// A move as the game has it.
#[derive(Clone)]
pub(crate) struct Written<'a> {
    pub turn: Turn,
    place: Cursor<'a>,
    /// The later jumps of a capture that is written jump by jump.
    further: Vec<Cursor<'a>>,
    /// What it may stand for, or why it names no squares.
    pub(in crate::draughts) forms: Result<Vec<Notation>, String>,
    follows_gap: bool,
}

impl<'a> Written<'a> {
    fn new(place: Cursor<'a>, rules: Rules, turn: Turn, follows_gap: bool) -> Self {
        let forms = read_in_game(place, rules).map_err(|error| error.message().to_owned());
        Self { turn, place, further: Vec::new(), forms, follows_gap }
    }

    /// This move and those of `steps` that each go on from where the last has ended, as one
    /// capture, with the steps that are left.
    fn joined<'s>(&self, steps: &'s [Step<'a>], rules: Rules) -> Option<(Self, &'s [Step<'a>])> {
        let [first] = self.forms.as_deref().ok()? else { return None };
        let (mut whole, mut further, mut rest) = (first.clone(), Vec::new(), steps);
        for (index, step) in steps.iter().enumerate() {
            let place = match *step {
                Step::Number(..) | Step::Gap => continue,
                Step::Move(place) => place,
                _ => break,
            };
            match read_in_game(place, rules).as_deref() {
                // No capture takes more pieces than the board has squares.
                Ok([next])
                    if next.squares.first() == whole.squares.last()
                        && further.len() < rules.square_count() =>
                {
                    whole.squares.extend(&next.squares[1..]);
                    whole.claims_capture &= next.claims_capture;
                }
                _ => break,
            }
            further.push(place);
            rest = &steps[index + 1..];
        }
        (!further.is_empty()).then(|| (Self { further, forms: Ok(vec![whole]), ..*self }, rest))
    }

    /// The legal moves that it fits in `position`, of which there is one at least, or else why not.
    pub(in crate::draughts) fn readings(
        &self,
        position: &Position,
        limit: &Limit,
    ) -> Result<Result<Vec<Move>, String>> {
        let forms = match &self.forms {
            Ok(forms) => forms,
            Err(reason) => return Ok(Err(reason.clone())),
        };
        let (mut moves, mut breaches) = (Vec::new(), Vec::new());
        let is_own = |form: &&Notation| position.mover(form.squares[0]).is_some();
        for Notation { squares, .. } in forms.iter().filter(|form| forms.len() == 1 || is_own(form))
        {
            // Some files write a quiet move with an `x`.
            match readings(position, &Notation::new(squares.iter().copied()), limit)? {
                Ok(legal) => moves.extend(legal),
                Err(breach) => {
                    if squares.len() > 2 {
                        moves.extend(captures_through(position, squares, limit)?);
                    }
                    breaches.push(breach);
                }
            }
        }
        if !moves.is_empty() {
            return Ok(Ok(moves));
        }
        let (turn, owner) = (position.turn(), position.piece(forms[0].squares[0]));
        let is_skipped = forms.len() == 1 && owner.is_some_and(|piece| piece.colour != turn);
        let compulsory = breaches.iter().find(|breach| matches!(breach, Breach::MustCapture(_)));
        Ok(Err(match compulsory.or(breaches.iter().exactly_one().ok()) {
            _ if self.follows_gap && is_skipped => format!("{turn}'s move before it is left out"),
            Some(breach) => position.fault(breach.clone()).to_string(),
            None => format!("{turn} is to move, and has no such move from that file"),
        }))
    }

    pub fn text(&self) -> String {
        let parts = std::iter::once(&self.place).chain(&self.further);
        printable(&parts.map(|part| part.rest().split_whitespace().join("")).join(" "))
    }

    pub fn line_number(&self) -> usize {
        self.place.line_number()
    }
}

/// The first illegal move of a line.
pub(crate) struct Slip<'a> {
    pub written: Written<'a>,
    /// How many moves lead up to it from the game's start.
    pub plies_before: usize,
    pub is_in_variation: bool,
    pub reason: String,
}

pub(crate) struct Review<'a> {
    /// As far as it is legal.
    pub main: Line,
    /// Those of the variations come first.
    pub slips: Vec<Slip<'a>>,
    /// What has kept a line from being read to its end.
    pub damage: Option<ReadError>,
    /// Whether that line is the main one.
    pub is_cut_off: bool,
    /// What had to be passed over or chosen, each with its line.
    pub notes: Vec<(usize, String)>,
    /// The main line's moves, also past its slip, as far as the next setup.
    pub written: Vec<Written<'a>>,
    /// The ply of the last setup among those, or 0.
    pub(in crate::draughts) last_setup: usize,
    outline: Outline<'a>,
}

impl<'a> Review<'a> {
    /// The whole game, to be read by a person.
    pub fn movetext(&self) -> Movetext {
        self.outline.movetext(&self.main, &self.written)
    }

    /// The illegal move of the main line.
    pub fn main_slip(&self) -> Option<&Slip<'a>> {
        self.slips.iter().find(|slip| !slip.is_in_variation)
    }
}

/// `Err` inside if the game has no position to start from.
pub(crate) fn review<'a>(
    score: &Score<'a>,
    context: &Context,
    limit: &Limit,
) -> Result<Result<Review<'a>, ReadError>> {
    let mut start = match start(score, context) {
        Ok(start) => start,
        Err(error) => return Ok(Err(error)),
    };
    let mut notes = Vec::new();
    let mut note = |place: Cursor, text| notes.push((place.line_number(), text));
    for words in score.skipped() {
        note(
            words,
            format!("note: `{}` is no move, and is skipped", printable(words.rest().trim())),
        );
    }
    if let Some((place, side)) = score.other_opener(&start) {
        note(place, format!("note: the first move is {side}'s, so {side} is taken to begin"));
        start = Position::start(start.rules().begun_by(side));
    }
    if let Some(place) = score.place().filter(|_| start.rules().has_mirrored_letters) {
        note(
            place,
            "note: the letters have a1 dark, so the files a to h are read as h to a".to_owned(),
        );
    }
    if let Some(result) = score.contrary_result(start.rules()) {
        let tag = quoted(&score.tag_text("Result").unwrap_or_default());
        let text = quoted(result.rest());
        note(
            result,
            format!("note: the moves end in {text}, but the Result tag says {tag}; the tag counts"),
        );
    }
    let is_second = start.turn() != start.rules().first_to_move();
    let turn = Turn { beat: 2 + usize::from(is_second), side: start.turn() };
    let mut reviewer =
        Reviewer { score, context, limit, slips: Vec::new(), damage: None, split: None };
    let Followed { line, doubt, written, last_setup, is_cut_off, outline } =
        reviewer.follow(0..score.steps.len(), start, turn, None)?;
    let Reviewer { slips, damage, split, .. } = reviewer;
    for (written, remark) in [
        (split, "is read as one capture, as is any other that is written jump by jump"),
        (doubt, "fits several moves, and no later move decides; the first is taken"),
    ] {
        notes
            .extend(written.map(|it| {
                (it.line_number(), format!("{}: note: {} {remark}", it.turn, it.text()))
            }));
    }
    Ok(Ok(Review { main: line, slips, damage, is_cut_off, notes, written, last_setup, outline }))
}

/// Where a FEN has `?` for the side to move, the first move tells.
fn start(score: &Score, context: &Context) -> Result<Position, ReadError> {
    let mover = || {
        let guess = score.start(&Context { turn: Some(Colour::White), ..*context }).ok()?;
        Some(score.first_mover(&guess)?.1)
    };
    match score.start(context) {
        Err(ReadError::TurnMissing(_)) => score.start(&Context { turn: mover(), ..*context }),
        start => start,
    }
}

struct Reviewer<'a, 'b> {
    score: &'b Score<'a>,
    context: &'b Context,
    limit: &'b Limit,
    slips: Vec<Slip<'a>>,
    damage: Option<ReadError>,
    /// The first capture that is written jump by jump.
    split: Option<Written<'a>>,
}

struct Followed<'a> {
    line: Line,
    is_cut_off: bool,
    /// A move that can be read in several ways, whatever follows.
    doubt: Option<Written<'a>>,
    written: Vec<Written<'a>>,
    last_setup: usize,
    outline: Outline<'a>,
}

impl<'a> Reviewer<'a, '_> {
    /// Plays this `span` of steps, and then its variations. A variation has some plies `before` it.
    fn follow(
        &mut self,
        span: Range<usize>,
        start: Position,
        mut turn: Turn,
        before: Option<usize>,
    ) -> Result<Followed<'a>> {
        let (score, rules) = (self.score, start.rules());
        let (mut steps, mut unread) = (&score.steps[span.clone()], span.start);
        let mut outline = Outline { start: start.clone(), items: Vec::new() };
        let (mut readings, mut slip) = (vec![Line::at(start)], None);
        let (mut last_setup, mut moves, mut variations) = (0, Vec::<Written>::new(), Vec::new());
        let (mut doubt, mut follows_gap, mut damage) = (None, false, None);
        loop {
            let (at, ply) = (span.end - steps.len(), moves.len());
            outline.items.extend(score.annotations(unread..=at).map(Item::Annotation));
            unread = at + 1;
            let Some(&step) = steps.split_off_first() else { break };
            match step {
                Step::Number(number, is_second) => turn.beat = 2 * number + usize::from(is_second),
                Step::Gap => (turn.beat, follows_gap) = (turn.beat | 1, true),
                Step::Move(place) => {
                    let mut written = Written::new(place, rules, turn, follows_gap);
                    if let Some((whole, rest)) = written.joined(steps, rules)
                        && self.is_one_move(
                            &whole,
                            &written,
                            if slip.is_none() { &readings } else { &[] },
                        )?
                    {
                        self.split.get_or_insert_with(|| whole.clone());
                        (written, steps) = (whole, rest);
                    }
                    outline.items.push(Item::Move(ply));
                    if slip.is_none() {
                        slip = self.play(&mut readings, &written)?.map(|reason| Slip {
                            written: written.clone(),
                            plies_before: before.unwrap_or(0) + ply,
                            is_in_variation: before.is_some(),
                            reason,
                        });
                        outline.items.extend(slip.as_ref().map(Item::illegal));
                        doubt = (readings.len() > 1).then(|| doubt.unwrap_or(written.clone()));
                    }
                    moves.push(written);
                    (turn, follows_gap) = (turn.next(), false);
                }
                Step::Open(_) => {
                    let inside = at + 1..at + 1 + variation_length(steps);
                    (steps, unread) = (&steps[inside.len()..], inside.end + 1);
                    // It replaces the move before it.
                    let from =
                        moves[last_setup..].last().map_or((ply, turn), |last| (ply - 1, last.turn));
                    variations.push((inside, from, outline.items.len()));
                    outline.items.push(Item::Skipped);
                }
                Step::Close(_) => {}
                Step::Setup(_) if slip.is_some() => {
                    outline.items.push(Item::Skipped);
                    break;
                }
                Step::Setup(fen) => match score.position(fen, self.context) {
                    Ok(position) => {
                        outline.set_up(position.clone(), at == 0);
                        readings.truncate(1);
                        (last_setup, turn.side, doubt) = (ply, position.turn(), None);
                        readings[0].positions[ply] = position;
                    }
                    Err(error) => {
                        damage = Some(error);
                        break;
                    }
                },
                Step::Unreadable(text) => {
                    damage = Some(text.error().into());
                    break;
                }
            }
        }
        let line = readings.swap_remove(0);
        for (span, (ply, turn), item) in variations {
            if let Some(start) = line.positions.get(ply) {
                let Followed { line, written, outline: inner, .. } =
                    self.follow(span, start.clone(), turn, Some(before.unwrap_or(0) + ply))?;
                outline.items[item] = Item::Variation(ply, Box::new((inner, line, written)));
            }
        }
        outline.items.extend(damage.as_ref().map(|error| Item::Fault(error.to_string())));
        self.slips.extend(slip);
        let is_cut_off = damage.is_some();
        self.damage = damage.or(self.damage.take());
        Ok(Followed { line, is_cut_off, doubt, written: moves, last_setup, outline })
    }

    /// Whether `whole` is meant, and not its `first` part alone: it is legal at the end of one of
    /// the `lines`, or else neither is and it is written as a capture.
    fn is_one_move(&self, whole: &Written, first: &Written, lines: &[Line]) -> Result<bool> {
        for (written, is_whole) in [(whole, true), (first, false)] {
            for line in lines {
                if written.readings(line.end(), self.limit)?.is_ok() {
                    return Ok(is_whole);
                }
            }
        }
        Ok(whole.forms.iter().flatten().all(|form| form.claims_capture))
    }

    /// Plays `written` in each line that allows it, and drops the others. If none does, they stay
    /// as they are, and the reason is returned.
    fn play(&self, lines: &mut Vec<Line>, written: &Written) -> Result<Option<String>> {
        let verdicts = lines.iter().map(|line| written.readings(line.end(), self.limit));
        let mut verdicts: Vec<_> = verdicts.try_collect()?;
        if verdicts.iter().all(Result::is_err) {
            return Ok(verdicts.swap_remove(0).err());
        }
        for (line, verdict) in std::mem::take(lines).into_iter().zip(verdicts) {
            let moves = verdict.unwrap_or_default();
            for (mut line, legal) in std::iter::repeat_n(line, moves.len()).zip(moves) {
                line.push(legal);
                if lines.len() < MOST_READINGS && lines.iter().all(|it| it.end() != line.end()) {
                    lines.push(line);
                }
            }
        }
        Ok(None)
    }
}

/// How many of `steps` lie inside the bracket that has just been opened.
fn variation_length(steps: &[Step]) -> usize {
    let mut depth = 1;
    let closes = |step: &Step| {
        depth +=
            i32::from(matches!(step, Step::Open(_))) - i32::from(matches!(step, Step::Close(_)));
        depth == 0
    };
    steps.iter().position(closes).unwrap_or(steps.len())
}
