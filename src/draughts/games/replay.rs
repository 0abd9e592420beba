//! Replaying a game as it is written: a walk of its tree, one line at a time.

use std::ops::Range;

use itertools::Itertools;

use super::game::{Element, Game, IllegalMove};
use super::written::{Turn, Written};
use crate::Limit;
use crate::draughts::notation::{Cursor, Node, flattened};
use crate::draughts::{GameRecord, GameResult, Line, PRIORITY_LIMIT, Position, ReadError, Rules};
use crate::error::Result;
use crate::text::{printable, quoted};

/// An ambiguous move is followed in this many readings at most, until later moves decide.
const MOST_READINGS: usize = 64;

impl GameRecord<'_> {
    /// Plays the main line and every variation. A fault among the moves is a part of the [`Game`].
    ///
    /// # Errors
    /// If it has no position to start from, with the place.
    pub fn replay(&self) -> Result<Game, ReadError> {
        let (mut start, tags) = (self.start()?, self.tags());
        let mut notes = self.skipped_words().collect_vec();
        let mut note = |line, text: String| notes.push((line, format!("note: {text}")));
        if let Some(side) = self.other_opener(&start) {
            note(self.line(), format!("the first move is {side}'s, so {side} is taken to begin"));
            start = Position::start(start.rules().begun_by(side));
        }
        let rules = start.rules();
        if rules.has_mirrored_letters {
            note(
                self.line(),
                "the letters have a1 dark, so the files a to h are read as h to a".into(),
            );
        }
        let scores = [tags.get("Result"), self.terminator.map(Cursor::rest)];
        let results = scores.map(|score| GameResult::read(score?, rules));
        if let ([Some(tag), _], [Some(one), Some(other)], Some(end)) =
            (scores, results, self.terminator)
            && one != other
        {
            let (text, tag) = (quoted(end.rest()), quoted(tag));
            let contradiction = format!("the moves end in {text}, but the Result tag says {tag}");
            note(end.line_number(), contradiction + "; the tag counts");
        }
        let turn = Turn {
            number: 1,
            is_second: start.turn() != rules.first_to_move(),
            side: start.turn(),
        };
        let limit = Limit::after(PRIORITY_LIMIT);
        let mut replay =
            Replay { record: self, rules, limit, illegal: vec![], error: None, split: None };
        let main = replay.follow(&self.nodes, Some(start.clone()), turn, None);
        for (written, remark) in [
            (replay.split, "is read as one capture, as is any other that is written jump by jump"),
            (main.doubt, "fits several moves, and no later move decides; the first is taken"),
        ] {
            notes.extend(
                written.map(|it| (it.line, format!("{}: note: {} {remark}", it.turn, it.text))),
            );
        }
        let score = scores.into_iter().flatten().find(|&score| score != "*").map(str::to_owned);
        Ok(Game {
            result: results[0].or(results[1]),
            score,
            movetext: main.elements,
            main: main.readings.into_iter().next().unwrap_or_else(|| Line::at(start.clone())),
            illegal: replay.illegal,
            is_cut_off: main.error.is_some(),
            error: main.error.or(replay.error),
            repairable: main.repairable,
            tags,
            start,
            is_set_up: self.is_set_up(),
            notes,
        })
    }

    /// A note for each run of words that are neither moves nor in a comment.
    fn skipped_words(&self) -> impl Iterator<Item = (usize, String)> {
        let words = flattened(&self.nodes).filter_map(|node| match *node {
            Node::Word(word) => Some(word),
            _ => None,
        });
        words.coalesce(|run, word| run.followed_by(word).ok_or((run, word))).map(|run| {
            let text = printable(run.rest().trim());
            (run.line_number(), format!("note: `{text}` is no move, and is skipped"))
        })
    }
}

/// What the lines of one game share.
struct Replay<'a> {
    record: &'a GameRecord<'a>,
    rules: Rules,
    limit: Limit,
    illegal: Vec<IllegalMove>,
    /// The first that has ended a variation.
    error: Option<ReadError>,
    /// The first capture that is written jump by jump.
    split: Option<Written>,
}

/// One line of a game, so far.
#[derive(Default)]
struct Walk {
    elements: Vec<Element>,
    plies: usize,
    /// Each way to play its moves. There is none for a variation of a move that is not played.
    readings: Vec<Line>,
    /// Its first illegal move, by its ply and with the reason.
    illegal: Option<(usize, Written, String)>,
    error: Option<ReadError>,
    /// A move that can be read in several ways, whatever follows.
    doubt: Option<Written>,
    repairable: Range<usize>,
    /// A setup has come behind the illegal move.
    is_set_up_again: bool,
}

/// A variation, which is played once the line around it is settled.
struct Variation<'a> {
    nodes: &'a [Node<'a>],
    /// Its place among the elements of that line.
    place: usize,
    /// The ply that it replaces, unless that line could not be read so far.
    ply: Option<usize>,
    turn: Turn,
}

impl Walk {
    /// Gives each written move the move that it is in the first reading.
    fn settle(&mut self) {
        let written = self.elements.iter_mut().filter_map(|element| match element {
            Element::Move(written) => Some(written),
            _ => None,
        });
        for (written, played) in written.zip(self.readings.iter().take(1).flat_map(|it| &it.moves))
        {
            written.played = Some(played.clone());
        }
    }

    /// Whether a setup only repeats the position that the line starts from.
    fn starts_from(&self, position: &Position) -> bool {
        self.plies == 0 && self.live().iter().any(|line| line.start() == position)
    }

    /// The readings in which the next move is to be played.
    fn live(&self) -> &[Line] {
        if self.illegal.is_none() && self.error.is_none() { &self.readings } else { &[] }
    }

    fn fail(&mut self, error: ReadError) {
        self.elements.push(Element::Fault(error.to_string()));
        self.error.get_or_insert(error);
    }

    fn annotate(&mut self, node: &Node) {
        let element = match (node, self.elements.last_mut()) {
            (Node::Mark(mark), Some(Element::Move(last))) => {
                return last.marks.push((*mark).to_owned());
            }
            (Node::Mark(mark), _) => Element::Text((*mark).to_owned()),
            (Node::Word(word), Some(Element::Text(text))) => {
                return text.extend([" ", word.rest()]);
            }
            (Node::Word(word), _) => Element::Text(word.rest().to_owned()),
            (Node::Comment(text), _) => Element::Comment(text.split_whitespace().join(" ")),
            (Node::Doubt(_, fault), _) => Element::Fault((*fault).to_owned()),
            _ => return,
        };
        self.elements.push(element);
    }

    fn set_up(&mut self, position: Position) {
        self.is_set_up_again = self.live().is_empty();
        if !self.is_set_up_again {
            self.readings.truncate(1);
            self.readings[0].positions[self.plies] = position.clone();
            (self.repairable, self.doubt) = (self.plies..self.plies, None);
        }
        self.elements.push(Element::Setup(position));
    }
}

impl Replay<'_> {
    /// Plays a line, and then its variations. A variation has some plies `before` it.
    fn follow(
        &mut self,
        nodes: &[Node],
        start: Option<Position>,
        turn: Turn,
        before: Option<usize>,
    ) -> Walk {
        let mut walk =
            Walk { readings: start.map(Line::at).into_iter().collect(), ..Walk::default() };
        let variations = self.play_line(&mut walk, nodes, turn);
        walk.settle();
        for variation in variations {
            self.play_variation(&mut walk, &variation, before.unwrap_or(0));
        }
        self.illegal.extend(walk.illegal.take().map(|(ply, written, reason)| IllegalMove {
            written,
            plies_before: before.unwrap_or(0) + ply,
            is_in_variation: before.is_some(),
            reason,
        }));
        walk
    }

    /// Adds the `nodes` to the `walk`, with an empty place for each of the variations that it returns.
    fn play_line<'n>(
        &mut self,
        walk: &mut Walk,
        nodes: &'n [Node],
        mut turn: Turn,
    ) -> Vec<Variation<'n>> {
        // A variation replaces the move before it, if there is one since the last setup.
        let (mut branch, mut variations) = ((0, turn), Vec::new());
        let (mut follows_gap, mut jumps_left) = (false, 0);
        for (index, node) in nodes.iter().enumerate() {
            match *node {
                Node::Move(_) if jumps_left > 0 => jumps_left -= 1,
                Node::Number(..) | Node::Gap if jumps_left > 0 => {}
                Node::Number(number, is_second) => turn = Turn { number, is_second, ..turn },
                Node::Gap => (turn.is_second, follows_gap) = (true, true),
                Node::Move(place) => {
                    branch = (walk.plies, turn);
                    let written = Written::read(place, self.rules, turn, follows_gap);
                    match self.play(walk, written, &nodes[index + 1..]) {
                        Ok(further_jumps) => jumps_left = further_jumps,
                        Err(error) => walk.fail(place.error(error.to_string()).into()),
                    }
                    (turn, follows_gap) = (turn.next(), false);
                }
                Node::Variation(ref nodes) => {
                    let (ply, turn) = if walk.error.is_none() {
                        (Some(branch.0), branch.1)
                    } else {
                        (None, turn)
                    };
                    variations.push(Variation { nodes, place: walk.elements.len(), ply, turn });
                    walk.elements.push(Element::Variation(Vec::new()));
                }
                Node::Setup(fen) => match self.record.position(fen) {
                    Ok(position) if walk.starts_from(&position) => {}
                    Ok(position) => {
                        turn.side = position.turn();
                        branch = (walk.plies, turn);
                        walk.set_up(position);
                    }
                    Err(error) => walk.fail(error),
                },
                Node::Unreadable(damage) => walk.fail(damage.error().into()),
                _ => walk.annotate(node),
            }
        }
        variations
    }

    /// Fills its place in the `walk` around it, which has some plies `before` it.
    fn play_variation(&mut self, walk: &mut Walk, variation: &Variation, before: usize) {
        let Variation { nodes, place, ply, turn } = *variation;
        let start = ply.and_then(|ply| walk.readings.first()?.positions.get(ply).cloned());
        let inner = self.follow(nodes, start, turn, Some(before + ply.unwrap_or(0)));
        self.error = self.error.take().or(inner.error);
        walk.elements[place] = Element::Variation(inner.elements);
    }

    /// Adds a move to the `walk`. Returns how many of the `later` moves are further jumps of it.
    fn play(&mut self, walk: &mut Walk, mut written: Written, later: &[Node]) -> Result<usize> {
        let mut jumps = 0;
        if let Some((whole, further)) = written.joined(later, self.rules)
            && self.is_one_move(&whole, &written, walk.live())?
        {
            self.split.get_or_insert_with(|| whole.clone());
            (written, jumps) = (whole, further);
        }
        let verdicts = walk.live().iter().map(|line| written.readings(line.end(), &self.limit));
        let verdicts: Vec<_> = verdicts.try_collect()?;
        let mut fault = None;
        match &verdicts[..] {
            [] => {}
            [Err(reason), ..] if verdicts.iter().all(Result::is_err) => {
                fault =
                    Some(format!("line {}: {} is illegal: {reason}", written.line, written.text));
                walk.illegal = Some((walk.plies, written.clone(), reason.clone()));
            }
            _ => {
                for (line, moves) in std::mem::take(&mut walk.readings).into_iter().zip(verdicts) {
                    let moves = moves.unwrap_or_default();
                    for (mut line, legal) in std::iter::repeat_n(line, moves.len()).zip(moves) {
                        line.push(legal);
                        if walk.readings.len() < MOST_READINGS
                            && walk.readings.iter().all(|it| it.end() != line.end())
                        {
                            walk.readings.push(line);
                        }
                    }
                }
                walk.doubt = (walk.readings.len() > 1)
                    .then(|| walk.doubt.take().unwrap_or_else(|| written.clone()));
            }
        }
        walk.repairable.end += usize::from(walk.error.is_none() && !walk.is_set_up_again);
        walk.plies += 1;
        walk.elements.push(Element::Move(written));
        walk.elements.extend(fault.map(Element::Fault));
        Ok(jumps)
    }

    /// Whether `whole` is meant, and not its `first` part alone: it is legal at the end of one of
    /// the `lines`, or else neither is and it is written as a capture.
    fn is_one_move(&self, whole: &Written, first: &Written, lines: &[Line]) -> Result<bool> {
        for (written, is_whole) in [(whole, true), (first, false)] {
            for line in lines {
                if written.readings(line.end(), &self.limit)?.is_ok() {
                    return Ok(is_whole);
                }
            }
        }
        Ok(whole.forms.iter().flatten().all(|form| form.claims_capture))
    }
}
