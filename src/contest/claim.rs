//! Reading an answer about captures, in whichever form a command has printed it.

use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

use super::Form;
use super::judge::from_json;
use crate::input::{InputError, TextLine, Word, every_line, lines};
use crate::jump_all::usaco::NO_MOVE;
use crate::text::quoted;

/// A location, with its square named as the puzzle's players do.
#[derive(PartialEq, Eq)]
pub(super) enum Place {
    None,
    One(String),
    Multiple,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "None",
            Self::One(square) => square,
            Self::Multiple => "Multiple",
        })
    }
}

/// What an answer asserts.
pub(super) enum Claim<M> {
    Location(Place),
    Count(usize),
    /// Each of these is a move that the question asks for.
    Moves(Vec<M>),
    /// No move takes more than this many pieces, and this one takes them.
    Longest(usize, Option<M>),
    /// The output of `--moves` where nobody wins. Elsewhere it is this error.
    Silence(InputError),
    /// A word with two meanings. It is right if either is, and else wrong in the first.
    Either(Box<[Self; 2]>),
}

/// How the answers to one kind of puzzle are written.
pub(super) trait Notation {
    type Move;
    /// What stands between the squares of a move.
    const SEPARATOR: &str;

    /// The usual name of the square that `word` names.
    fn square(&self, word: Word) -> Option<String>;
    /// At least one move.
    fn moves(&self, text: &str) -> Result<Vec<Self::Move>, InputError>;
    fn usaco_move(&self, _: &str) -> Result<Option<Self::Move>, InputError> {
        Err(InputError::new("USACO's format is for boards"))
    }
    /// What else a lone word can mean, beside a location or a count.
    fn other_meaning(&self, _: Word) -> Option<Claim<Self::Move>> {
        None
    }
}

type Read<N> = Result<Claim<<N as Notation>::Move>, InputError>;

/// The claims in `text`, which must have `form` if one is given.
pub(super) fn read<N: Notation>(
    notation: &N,
    text: &str,
    form: Option<Form>,
) -> Result<Vec<Claim<N::Move>>, InputError> {
    match form {
        Some(form) => Ok(vec![in_form(notation, text, form)?]),
        None => match from_json(text)? {
            // A place within one field is no place in the file.
            Some(object) => in_json(notation, object).map_err(|it| InputError::new(it.message())),
            None => Ok(vec![in_any_form(notation, text)?]),
        },
    }
}

fn in_form<N: Notation>(notation: &N, text: &str, form: Form) -> Read<N> {
    match form {
        Form::Location => {
            let expected = "a square, `Multiple` or `None`";
            only_word(text, expected, |word| place(notation, word)).map(Claim::Location)
        }
        Form::Count => only_word(text, "a count of 0 or more", Word::number).map(Claim::Count),
        Form::Usaco => {
            let chain = notation.usaco_move(text)?;
            Ok(chain.map_or(Claim::Location(Place::None), |chain| Claim::Moves(vec![chain])))
        }
        Form::Game => Err(InputError::new("a list of moves is for a reconstruction puzzle")),
        Form::Longest => longest(notation, text),
    }
}

fn in_any_form<N: Notation>(notation: &N, text: &str) -> Read<N> {
    let as_moves = notation.moves(text).map(Claim::Moves);
    let Some(first) = lines(text).next() else {
        return as_moves.or_else(|error| Ok(Claim::Silence(error)));
    };
    let second = lines(text).nth(1);
    let words = first.words().collect_vec();
    let is_number = |word: &Word| word.number().is_some();
    match (&words[..], second) {
        ([word], None) if word.text == NO_MOVE => in_form(notation, text, Form::Usaco),
        (&[word], None) => {
            let location = place(notation, word).map(Claim::Location);
            let meanings =
                [location, word.number().map(Claim::Count), notation.other_meaning(word)];
            let meanings = meanings.into_iter().flatten();
            match meanings.reduce(|one, other| Claim::Either(Box::new([one, other]))) {
                Some(claim) => Ok(claim),
                None if word.text.contains(|c: char| c.is_ascii_digit())
                    && !word.text.starts_with('-') =>
                {
                    as_moves
                }
                None => Err(word.error(format!(
                    "{} is not a square, `Multiple`, `None`, `{NO_MOVE}` or a count of 0 or more",
                    quoted(word.text)
                ))),
            }
        }
        _ if as_moves.is_ok() => as_moves,
        (&[word], Some(second)) => match place(notation, word) {
            Some(place) if is_explanation(first, second) => Ok(Claim::Location(place)),
            _ if is_number(&word) => longest(notation, text),
            Some(Place::None | Place::Multiple) => in_form(notation, text, Form::Location),
            _ => as_moves,
        },
        (pair @ [_, _], _) if pair.iter().all(is_number) => in_form(notation, text, Form::Usaco),
        _ => as_moves,
    }
}

/// `--explain` prints the location, an empty line, and then a board's letters or a sentence.
fn is_explanation(first: TextLine, second: TextLine) -> bool {
    let has_letters_only = |word: Word| word.text.chars().all(char::is_alphabetic);
    second.number > first.number + 1
        && second.words().filter(|&word| has_letters_only(word)).count() > 1
}

fn place(notation: &impl Notation, word: Word) -> Option<Place> {
    match word.text {
        "None" => Some(Place::None),
        "Multiple" => Some(Place::Multiple),
        _ => notation.square(word).map(Place::One),
    }
}

fn only_word<'a, T>(
    text: &'a str,
    expected: &str,
    read: impl FnOnce(Word<'a>) -> Option<T>,
) -> Result<T, InputError> {
    let mut words = lines(text).flat_map(TextLine::words);
    let word = words
        .next()
        .ok_or_else(|| InputError::new(format!("there is no answer: expected {expected}")))?;
    let value =
        read(word).ok_or_else(|| word.error(format!("{} is not {expected}", quoted(word.text))))?;
    words.next().map_or(Ok(value), |extra| Err(extra.error("unexpected text after the answer")))
}

fn longest<N: Notation>(notation: &N, text: &str) -> Read<N> {
    const EXPECTED: &str = "the number of pieces captured";
    let Some((first, second)) = lines(text).next_tuple() else {
        return only_word(text, EXPECTED, Word::number).map(|length| Claim::Longest(length, None));
    };
    let length = first.exactly().and_then(|[word]| word.number());
    let length =
        length.ok_or_else(|| first.error(format!("expected {EXPECTED}, alone on its line")))?;
    // The count's line is left empty, so that errors keep their line numbers.
    let rest =
        every_line(text).map(|line| if line.number < second.number { "" } else { line.text() });
    let mut moves = notation.moves(&rest.collect_vec().join("\n"))?;
    match lines(text).nth(2) {
        Some(extra) => Err(extra.error("a longest capture is a count and one move")),
        None => Ok(Claim::Longest(length, moves.pop())),
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the fields that jump-all or `longest` prints")]
enum Object {
    JumpAll { location: String, count: usize, moves: Vec<Vec<String>> },
    Longest { length: usize, r#move: Vec<String> },
}

fn in_json<N: Notation>(notation: &N, object: Object) -> Result<Vec<Claim<N::Move>>, InputError> {
    let read_move = |path: &Vec<String>| notation.moves(&path.join(N::SEPARATOR));
    match object {
        Object::JumpAll { location, count, moves } => Ok(vec![
            in_form(notation, &location, Form::Location)?,
            Claim::Count(count),
            Claim::Moves(moves.iter().map(read_move).flatten_ok().try_collect()?),
        ]),
        Object::Longest { length, r#move } if r#move.is_empty() => {
            Ok(vec![Claim::Longest(length, None)])
        }
        Object::Longest { length, r#move } => {
            Ok(vec![Claim::Longest(length, read_move(&r#move)?.pop())])
        }
    }
}
