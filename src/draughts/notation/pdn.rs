//! Cutting a PDN file, or a list of FENs, into games. One game is held at a time.

use std::ops::RangeInclusive;
use std::{iter, mem};

use itertools::Itertools;

use super::context::{Context, ReadError};
use super::cursor::Cursor;
use super::fen::read_fen;
use super::game_type::{settle_rules, stated_first};
use super::moves::read_in_game;
use super::result::{GameResult, plain};
use super::tokens::{Annotation, Damage, Step, Token, tokens};
use crate::draughts::{Position, Rules};
use crate::geometry::{Colour, Square};
use crate::input::InputError;

const MOST_TAGS: usize = 1000;
const MOST_STEPS: usize = 100_000;
const DEEPEST_VARIATION: usize = 100;

#[derive(Clone, Copy)]
struct Tag<'a> {
    name: &'a str,
    value: Result<Cursor<'a>, Damage<'a>>,
    /// How many blank lines have come before it.
    paragraph: usize,
}

impl Tag<'_> {
    /// The value on one line, and without its escapes.
    fn text(self) -> Option<String> {
        let value = self.value.ok()?.rest().split_whitespace().join(" ");
        Some(value.split("\\\\").map(|part| part.replace("\\\"", "\"")).join("\\"))
    }
}

/// A game as it is written. Its brackets balance, unless a step is unreadable.
#[derive(Default)]
pub(crate) struct Score<'a> {
    tags: Vec<Tag<'a>>,
    pub steps: Vec<Step<'a>>,
    /// Each with the number of steps before it.
    annotations: Vec<(usize, Annotation<'a>)>,
    /// What may have been misread.
    pub(super) notes: Vec<(Cursor<'a>, &'static str)>,
    /// The `*` or the result behind the moves.
    terminator: Option<Cursor<'a>>,
}

impl<'a> Score<'a> {
    fn find(&self, name: &str) -> Option<Tag<'a>> {
        self.tags.iter().copied().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// A tag's value on one line, unless it is empty or `?`.
    pub fn tag_text(&self, name: &str) -> Option<String> {
        let (_, text) = self.tags().find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(text).filter(|text| !["", "?"].contains(&&**text))
    }

    /// The name and the value of each tag that can be read, in the file's order.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, String)> {
        self.tags.iter().filter_map(|tag| Some((tag.name, tag.text()?)))
    }

    /// What the `Result` tag says, or else the result behind the moves.
    pub fn result(&self, rules: Rules) -> Option<GameResult> {
        let read = |text: &str| GameResult::read(text, rules);
        let tagged = self.tag_text("Result").and_then(|text| read(&text));
        tagged.or_else(|| read(self.terminator?.rest()))
    }

    /// The same as it is written, unless the game is unfinished.
    pub fn result_text(&self) -> Option<String> {
        let texts = [self.tag_text("Result"), self.terminator.map(|text| text.rest().to_owned())];
        texts.into_iter().flatten().find(|text| text != "*")
    }

    /// Those that stand right before one of these `steps`.
    pub fn annotations(
        &self,
        steps: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Annotation<'a>> {
        let first = self.annotations.partition_point(|it| it.0 < *steps.start());
        self.annotations[first..].iter().take_while(move |it| it.0 <= *steps.end()).map(|it| it.1)
    }

    /// Each run of words that are neither moves nor in a comment.
    pub fn skipped(&self) -> impl Iterator<Item = Cursor<'a>> {
        let words = self.annotations.iter().filter_map(|it| match it.1 {
            Annotation::Word(word) => Some(word),
            _ => None,
        });
        let words = words.sorted_by_key(|word| word.rest().as_ptr());
        words.coalesce(|run, word| run.followed_by(word).ok_or((run, word)))
    }

    fn annotate(&mut self, annotation: Annotation<'a>) {
        let kept = match self.annotations.len() {
            ..MOST_STEPS => annotation,
            MOST_STEPS => {
                let note = "the game's comments, marks and words past 100,000 are left out";
                self.notes.extend(self.place().map(|place| (place, note)));
                Annotation::Doubt(note)
            }
            _ => return,
        };
        self.annotations.push((self.steps.len(), kept));
    }

    /// A score such as `2-8` looks like a move. It is the result if it ends the game, has no move
    /// number, and repeats the `Result` tag.
    fn take_last_move_as_result(&mut self) {
        if let [.., before, Step::Move(last)] | [before @ Step::Move(last)] = self.steps[..]
            && !matches!(before, Step::Number(..) | Step::Gap)
            && self.terminator.is_none()
            && self.tag_text("Result").is_some_and(|tag| plain(&tag) == plain(last.rest()))
        {
            self.terminator = Some(last);
            self.steps.pop();
            self.annotations.iter_mut().for_each(|it| it.0 = it.0.min(self.steps.len()));
        }
    }

    /// The result behind the moves, if the `Result` tag gives another.
    pub fn contrary_result(&self, rules: Rules) -> Option<Cursor<'a>> {
        let differs = |result| Some(result) != self.result(rules);
        self.terminator.filter(|text| GameResult::read(text.rest(), rules).is_some_and(differs))
    }

    pub(super) fn variant(&self) -> Option<Cursor<'a>> {
        self.find("Variant")?.value.ok().filter(|name| !["", "?"].contains(&name.rest().trim()))
    }

    pub(super) fn game_type(&self) -> Option<Result<Cursor<'a>, Damage<'a>>> {
        let value = self.find("GameType")?.value;
        Some(value).filter(|value| !value.is_ok_and(|mut text| text.peek().is_none()))
    }

    /// The `FEN` tag, and then each position that is set up among the moves.
    pub fn fens(&self) -> impl Iterator<Item = Result<Cursor<'a>, Damage<'a>>> {
        let setups = self.steps.iter().filter_map(|step| match step {
            Step::Setup(fen) => Some(*fen),
            _ => None,
        });
        self.find("FEN").map(|tag| tag.value).into_iter().chain(setups)
    }

    /// Whether it starts from a position of its own.
    pub fn is_set_up(&self) -> bool {
        self.find("FEN").is_some() || matches!(self.steps.first(), Some(Step::Setup(_)))
    }

    pub fn has_moves(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Move(_) | Step::Unreadable(_)))
    }

    pub fn is_annotated(&self) -> bool {
        !self.annotations.is_empty()
    }

    pub fn line_number(&self) -> usize {
        self.place().map_or(1, Cursor::line_number)
    }

    /// Where the game begins. Only words have no such place, and they are no game.
    pub fn place(&self) -> Option<Cursor<'a>> {
        let first_step = self.steps.iter().find_map(|step| match *step {
            Step::Move(place) => Some(Ok(place)),
            Step::Setup(fen) => Some(fen),
            _ => None,
        });
        Some(place_of(self.tags.first().map(|tag| tag.value).or(first_step)?))
    }

    /// One of its [FENs](Self::fens), under its rules.
    pub fn position(
        &self,
        fen: Result<Cursor, Damage>,
        context: &Context,
    ) -> Result<Position, ReadError> {
        let fen = fen.map_err(Damage::error)?;
        read_fen(fen, self.rules(fen, context)?, context.turn)
    }

    fn rules(&self, place: Cursor, context: &Context) -> Result<Rules, ReadError> {
        let game_type = self.game_type().transpose().map_err(Damage::error)?;
        let mut rules = settle_rules(place, game_type, self.variant(), context)?;
        // PlayStrategy has one board for all its 8×8 games: a1 is dark, and White is the first player.
        let lettered = self.first_lettered_square().filter(|_| rules.size() == 8);
        let is_from_site = game_type.is_none()
            && (self.find("P1").is_some() || self.variant().is_some() && lettered.is_some());
        let a1 = Square::new(0, 0);
        rules.has_mirrored_letters = context.has_mirrored_letters
            || (is_from_site || !self.is_set_up())
                && !rules.is_in_play(a1)
                && lettered.is_some_and(|square| square.shade() == a1.shade());
        Ok(if is_from_site && self.is_set_up() { rules.begun_by(Colour::White) } else { rules })
    }

    fn first_move(&self) -> Option<Cursor<'a>> {
        self.steps.iter().find_map(|step| match *step {
            Step::Move(place) => Some(place),
            _ => None,
        })
    }

    /// In the FEN, or else in the first move.
    fn first_lettered_square(&self) -> Option<Square> {
        let text = self
            .fens()
            .next()
            .filter(|_| self.is_set_up())
            .and_then(Result::ok)
            .or_else(|| self.first_move())?
            .rest();
        let is_name = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
        let at = text.as_bytes().windows(2).position(is_name)?;
        Square::from_name(&text[at..at + 2])
    }

    /// The first move, and the side whose piece it moves in `start`.
    pub fn first_mover(&self, start: &Position) -> Option<(Cursor<'a>, Colour)> {
        let place = self.first_move()?;
        let forms = read_in_game(place, start.rules()).ok()?;
        let owners = forms.iter().filter_map(|form| {
            let [from, to] = [form.squares[0], form.squares[1]];
            start
                .piece(from)
                .filter(|_| forms.len() == 1 || from.direction_to(to).is_some())
                .map(|piece| (from.row().abs_diff(to.row()), piece.colour))
        });
        Some((place, owners.min_by_key(|owner| owner.0)?.1))
    }

    /// The first move and its side, if that side opens the game although the rules name the other.
    /// Sites that write English draughts in letters let White begin, and a `GameType` tag may name
    /// the wrong side. Any other first move by the wrong side is a slip.
    pub fn other_opener(&self, start: &Position) -> Option<(Cursor<'a>, Colour)> {
        let is_second = |step: &Step| matches!(step, Step::Gap | Step::Number(_, true));
        let mut before = self.steps.iter().take_while(|step| !matches!(step, Step::Move(_)));
        if self.is_set_up() || before.any(is_second) {
            return None;
        }
        let (place, side) = self.first_mover(start)?;
        let is_meant = match self.game_type().and_then(Result::ok).and_then(stated_first) {
            Some(_) => side == Rules::from(start.rules().set()).first_to_move(),
            None => side == Colour::White && place.rest().starts_with(char::is_alphabetic),
        };
        (is_meant && side != start.turn()).then_some((place, side))
    }

    /// The position before its first step: the `FEN` tag's, or else the usual one.
    pub fn start(&self, context: &Context) -> Result<Position, ReadError> {
        let usual = || {
            // What could not be read may have named the rules.
            if let Some(Step::Setup(Err(damage))) = self.steps.first() {
                return Err(damage.error().into());
            }
            let place = self.place().ok_or_else(|| InputError::new("there is no game"))?;
            self.rules(place, context).map(Position::start)
        };
        self.find("FEN").map_or_else(usual, |tag| self.position(tag.value, context))
    }
}

pub(super) fn place_of<'a>(text: Result<Cursor<'a>, Damage<'a>>) -> Cursor<'a> {
    text.unwrap_or_else(|damage| damage.place)
}

/// The games of `text`. Each has a tag, a move or a position.
pub(crate) fn scores(text: &str) -> impl Iterator<Item = Score<'_>> {
    let (mut tokens, mut cutter) = (tokens(text).peekable(), Cutter::default());
    let scores = iter::from_fn(move || {
        let Some(mut score) = tokens.find_map(|it| cutter.take(it)).or_else(|| cutter.finish())
        else {
            return Some(mem::take(&mut cutter.score)).filter(Score::is_annotated);
        };
        // A comment right behind the result is still this game's.
        while let (Some(_), Some(&Token::Annotation(last))) = (score.terminator, tokens.peek()) {
            score.annotate(last);
            tokens.next();
        }
        Some(score)
    });
    // So is all that follows the last game.
    #[expect(clippy::result_large_err, reason = "`coalesce` hands both back")]
    let scores = scores.coalesce(|mut score, rest| {
        if rest.place().is_some() {
            return Err((score, rest));
        }
        rest.annotations.into_iter().for_each(|(_, it)| score.annotate(it));
        Ok(score)
    });
    scores.filter(|score| score.place().is_some())
}

#[derive(Default)]
struct Cutter<'a> {
    score: Score<'a>,
    /// A tag would now belong to the next game.
    is_past_tags: bool,
    /// The brackets that are open.
    variations: Vec<Cursor<'a>>,
    paragraph: usize,
    /// The last move has a `*` right behind it, and no step has come since.
    is_starred: bool,
}

impl<'a> Cutter<'a> {
    /// Returns the game that `token` ends, if it ends one.
    fn take(&mut self, token: Token<'a>) -> Option<Score<'a>> {
        match token {
            Token::Tag(name, value) => {
                return self.tag(Tag { name, value, paragraph: self.paragraph });
            }
            Token::Fen(fen) => return self.bare_fen(fen),
            Token::Result(result) if self.variations.is_empty() => {
                self.score.terminator = Some(result);
                return self.finish();
            }
            Token::Result(_) => {}
            // The star has ended a game if the count of moves starts again.
            Token::Step(step @ Step::Number(1, false)) if self.is_starred => {
                let finished = self.finish();
                self.step(step);
                return finished;
            }
            Token::Step(step) => self.step(step),
            Token::Annotation(annotation) => self.score.annotate(annotation),
            Token::Star => {
                self.is_starred = self.variations.is_empty();
                self.score.annotate(Annotation::Mark("*"));
            }
            Token::Note(place, note) => {
                self.score.notes.push((place, note));
                self.score.annotate(Annotation::Doubt(note));
            }
            Token::BlankLine => self.paragraph += 1,
        }
        None
    }

    fn tag(&mut self, tag: Tag<'a>) -> Option<Score<'a>> {
        let finished = match self.score.find(tag.name) {
            _ if self.is_past_tags => self.finish(),
            // Games need no moves between them, so a tag that comes again also starts a new one,
            // with the tags that follow the last blank line.
            Some(earlier) => {
                let is_old =
                    |it: &Tag| it.paragraph < tag.paragraph || earlier.paragraph == tag.paragraph;
                let kept = self.score.tags.split_off(self.score.tags.partition_point(is_old));
                let finished = self.finish();
                self.score.tags = kept;
                finished
            }
            None => None,
        };
        if self.score.tags.len() < MOST_TAGS {
            self.score.tags.push(tag);
        } else if self.score.steps.is_empty() {
            let cause = "the game has too many tags: the limit is 1,000";
            self.score.steps.push(Step::Setup(Err(Damage::stated(place_of(tag.value), cause))));
        }
        finished
    }

    /// A `GameType` tag holds for a whole list of FENs under it.
    fn bare_fen(&mut self, fen: Cursor<'a>) -> Option<Score<'a>> {
        let game_type = self.score.find("GameType").filter(|_| !self.score.has_moves());
        let is_new = self.is_past_tags || self.score.find("FEN").is_some();
        let finished = is_new.then(|| self.finish()).flatten();
        let fen = Tag { name: "FEN", value: Ok(fen), paragraph: self.paragraph };
        self.score.tags.extend(game_type.filter(|_| is_new).into_iter().chain([fen]));
        finished
    }

    fn step(&mut self, step: Step<'a>) {
        let unreadable = |place, cause| Step::Unreadable(Damage::stated(place, cause));
        let step = match step {
            Step::Open(place) => {
                // No line is followed past damage, but the brackets must still balance.
                if self.variations.len() == DEEPEST_VARIATION {
                    self.step(unreadable(
                        place,
                        "variations are nested too deep: the limit is 100",
                    ));
                }
                self.variations.push(place);
                step
            }
            Step::Close(place) if self.variations.pop().is_none() => {
                unreadable(place, "this bracket closes no variation")
            }
            other => other,
        };
        self.is_starred = false;
        self.is_past_tags |= !matches!(step, Step::Number(..) | Step::Gap);
        let steps = &mut self.score.steps;
        match step {
            _ if steps.len() < MOST_STEPS => steps.push(step),
            Step::Move(place) | Step::Setup(Ok(place)) if steps.len() == MOST_STEPS => {
                let cause =
                    "the game is too long: the limit is 100,000 moves, numbers and brackets";
                steps.insert(0, Step::Setup(Err(Damage::stated(place, cause))));
            }
            _ => {}
        }
    }

    fn finish(&mut self) -> Option<Score<'a>> {
        let mut score = mem::take(&mut self.score);
        if let Some(&bracket) = self.variations.first() {
            let is_it = |step: &Step| matches!(step, Step::Open(at) if at.rest().as_ptr() == bracket.rest().as_ptr());
            let damage = Damage::stated(bracket, "this variation is never closed");
            let at = score.steps.iter().position(is_it).unwrap_or(score.steps.len());
            score.steps.insert(at, Step::Unreadable(damage));
        }
        score.take_last_move_as_result();
        (self.is_past_tags, self.is_starred, self.variations) = (false, false, Vec::new());
        if score.place().is_some() {
            return Some(score);
        }
        // Words alone, such as a title, are no game.
        let words = score.steps.iter().filter_map(|step| match step {
            Step::Unreadable(damage) => Some(Annotation::Word(damage.place)),
            _ => None,
        });
        score.annotations.iter().map(|it| it.1).chain(words).for_each(|it| self.score.annotate(it));
        self.score.notes = score.notes;
        None
    }
}
