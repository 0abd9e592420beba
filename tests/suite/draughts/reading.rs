//! The FEN, PDN and move readers: every form, every fault, and no panic.

use checkers_sat::draughts::{
    self, Collection, Context, Element, Game, GameResult, Line, Notation, Pdn, Piece, Position,
    Rank, ReadError, RuleSet, Rules,
};
use checkers_sat::{Colour, Limit, SetupError, Square};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::for_all;

const INTERNATIONAL: RuleSet = RuleSet::International;

#[test]
fn every_form_of_a_fen_gives_the_same_position() {
    let forms = [
        ("W:B17,16:W32,31", "W:W31,32:B16,17"),
        ("W:W28", "W:W28:B"),
        ("B:W48-50:BK4-6,07", "B:W48,49,50:BK4,K5,K6,7"),
        ("W:WKa1,j2:Bb10", "W:W45,K46:B1"),
        ("W:WKA1,J2:BB10", "W:W45,K46:B1"),
        ("W:W31,27:B17,12.", "W:W27,31:B12,17"),
        ("B:W50:B", "B:W50:B"),
        ("W:B:W50", "W:W50:B"),
        ("W:W31:B20:H0:F1", "W:W31:B20"),
        ("W:B:W50:B", "B:W50:B"),
        ("W::.", "W:W:B"),
        ("W:W1:B50", "W:W1:B50"),
        (" w : w k31, 32\u{a0}: b 1–2  # typed", "W:WK31,32:B1,2"),
        ("\"W:W31:B20\"", "W:W31:B20"),
        ("[FEN “W:W31:B20”]", "W:W31:B20"),
    ];
    for (form, plain) in forms {
        assert_eq!(Position::from_fen(form, INTERNATIONAL).unwrap().to_string(), plain, "{form}");
    }
}

#[test]
fn square_one_is_where_each_rule_set_has_it() {
    let corners =
        ["b10 i1", "b8 g1", "b8 g1", "b8 g1", "b12 k1", "b8 g1", "a8 h1", "h1 a8", "b8 g1"];
    for (&set, corners) in RuleSet::ALL.iter().zip_eq(corners) {
        let rules = Rules::from(set);
        let squares = (1..).map_while(|number| rules.square(number)).collect_vec();
        assert_eq!(format!("{} {}", squares[0], squares.last().unwrap()), corners, "{set}");
        assert_eq!(squares.iter().unique().count(), rules.size().pow(2) / 2);
    }
}

#[test]
fn a_bad_fen_gets_its_cause_and_its_column() {
    let faults = [
        ("W:W51", 4, "off the board"),
        ("W:W0", 4, "off the board"),
        ("W:W99999999999999999999999", 4, "off the board"),
        ("W:Wa2", 4, "not a square that is played on"),
        ("W:Wa11", 4, "off the 10x10 board"),
        ("W:W31:BK31", 8, "31 is given twice"),
        ("W:W30-35,33", 10, "33 is given twice"),
        ("W:W50-31", 4, "falls"),
        ("W:Wa1-c1", 4, "two numbers"),
        ("W:WK4,WK5,55:B4", 7, "stray letter"),
        ("W:W31:BG7", 8, "just been jumped"),
        ("W:WP31", 4, "just been jumped"),
        ("W:W31,:B2", 7, "expected a square"),
        ("W:W3 1", 6, "expected a comma"),
        ("W:W31#,32:B20", 6, "found `#`"),
        ("W:W3\u{fffd}:B20", 5, "not UTF-8"),
        ("W:W31:B20:W32", 11, "second list"),
        ("W:31", 3, "starts with W or B"),
        ("X:W31", 1, "W, B or ?"),
        ("?:W31", 1, "which side is to move"),
        ("[FEN \"W:W31:B2", 15, "end of the tag"),
    ];
    for (fen, column, cause) in faults {
        let error = Position::from_fen(fen, INTERNATIONAL).unwrap_err();
        assert!(error.message().contains(cause), "{fen}: {error}");
        assert_eq!(error.position(), Some((1, column)), "{fen}: {error}");
    }
}

/// Each entry's line, with its rules and FEN or else its fault.
fn entries(text: &str, rule_set: Option<RuleSet>) -> Vec<String> {
    let mut context = Context::default();
    context.rule_set = rule_set;
    let entries = Collection::parse(text, &context).unwrap().entries.into_iter();
    let in_words = |entry: draughts::Entry| match entry.position {
        Ok(position) => format!("{} {} {position}", entry.line, position.rules()),
        Err(ReadError::RulesMissing(_)) => format!("{} no rules", entry.line),
        Err(error) => format!("{} {}", entry.line, checkers_sat::InputError::from(error).message()),
    };
    entries.map(in_words).collect()
}

const GAMES: &str = r#"% a comment
[Event "Problem #1 {of "three"}"]
[FEN "W:W22:B18"] [GameType "21,B,8,8,N2,0"]
1. 22x15 {not a position:
[FEN "W:W1"] } 1-0

[FEN "W:W23:B18"]

[GameType "20,W,12,12,N2,0"]
[FEN "W:W72:B1"]
*
[Event "No position"]
1. 32-28 *
[GameType "40"][FEN "W:W1"]
"#;

#[test]
fn each_game_of_a_pdn_file_has_its_own_rules() {
    let found = entries(GAMES, None);
    let expected =
        ["3 english rules W:W22:B18", "7 no rules", "10 international rules on 12x12 W:W72:B1"];
    assert_eq!(found[..3], expected);
    assert!(found[3].starts_with("14 Frisian draughts is not supported") && found.len() == 4);
    assert_eq!(entries(&GAMES.replace('\n', "\r"), None), found);

    let found = entries(GAMES, Some(RuleSet::English));
    assert_eq!(found[1], "7 english rules W:W23:B18");
    assert!(found[2].starts_with("10 the rules conflict") && found[2].contains("czech"));
}

#[test]
fn the_games_of_a_file_are_walked_with_their_comments_variations_and_errors() {
    let text =
        "[White \"A\"] 1. 32-28!? ± {good} (31-27 19-23) 19-23 resigns 2-0\n[FEN \"W:W99\"] *";
    let pdn = Pdn::read(text.as_bytes(), Rules::from(INTERNATIONAL).into()).unwrap();
    let [first, second] = pdn.games().map(|record| record.replay()).collect_array().unwrap();
    let game = first.unwrap();
    let [
        Element::Move(opening),
        Element::Comment(comment),
        Element::Variation(other),
        Element::Move(_),
        Element::Text(word),
    ] = &game.movetext[..]
    else {
        panic!("{:?}", game.movetext);
    };
    assert_eq!(
        (&*opening.text, &*opening.marks.join(" "), &**comment, &**word),
        ("32-28", "!? ±", "good", "resigns")
    );
    assert!(
        matches!(&other[1], Element::Move(reply) if reply.played.is_some() && reply.turn.is_second)
    );
    assert_eq!((game.tags.get("white"), game.main.moves().len()), (Some("A"), 2));
    assert_eq!(checkers_sat::InputError::from(second.unwrap_err()).position(), Some((2, 10)));
}

fn first_game(text: &str, set: RuleSet) -> Game {
    Pdn::new(text, Rules::from(set).into()).unwrap().games().next().unwrap().replay().unwrap()
}

#[test]
fn the_tag_comes_first_and_the_first_score_is_the_opening_sides() {
    let [white, black] = [Colour::White, Colour::Black].map(GameResult::Win).map(Some);
    for (set, text, result) in [
        (RuleSet::English, "11-15 1-0", black),
        (RuleSet::English, "[Result \"0 – 1\"] 11-15 1-0", white),
        (INTERNATIONAL, "[Result \"*\"] 32-28 2-0", white),
        (INTERNATIONAL, "32-28 (31-27 2-0) 1-1", Some(GameResult::Draw)),
        (RuleSet::Russian, "[Result \"0-2\"]", black),
        (RuleSet::Russian, "c3-d4 *", None),
    ] {
        assert_eq!(first_game(text, set).result, result, "{text}");
    }
}

#[test]
fn tags_are_read_back_as_they_were_given() {
    let given = [("Event", r#"a "b"] \"#), ("FEN", "W:W1"), ("A b", "two\nlines")];
    let text = Line::at(Position::start(RuleSet::English)).pdn(given);
    let expected = [given[0], ("A_b", "two lines"), ("GameType", "21")];
    assert!(first_game(&text, RuleSet::English).tags.iter().eq(expected), "{text}");
}

#[test]
fn a_damaged_tag_is_an_error_and_not_a_missing_position() {
    let damaged = ["FEN \"W:W31\"]", "[FEN W:W31]", "[F\u{fffd}N \"W:W31\"]", "{ [FEN \"W:W31\"]"];
    for tag in damaged {
        let found = entries(&format!("[FEN \"W:W32\"]\n*\n{tag}\n"), Some(INTERNATIONAL));
        assert!(found.len() == 2 && !found[1].contains("rules"), "{tag}: {found:?}");
    }
}

#[test]
fn moves_are_read_as_they_are_written() {
    let position = Position::from_fen("W:WK1:B7", INTERNATIONAL).unwrap();
    for text in [
        "1x12",
        "01x12",
        " 1x 12",
        "1:12",
        "1-12",
        "1×12",
        "23. 1x12!?",
        "23... 1X12",
        "b10xd8",
        "b10d8",
        "1x12(!) $7 {no. #1} % best",
        "{a title}\n1x12 # forced",
    ] {
        let written = Notation::parse_all(text, position.rules()).unwrap();
        let verdict = draughts::verify(&position, &written[0], &Limit::none()).unwrap();
        assert_eq!(verdict.unwrap().to_string(), "1x12", "{text}");
    }
    for text in ["", "1", "1x", "1x51", "1 12", "1x12 7x1", "1x1\u{fffd}", "1x1#2"] {
        assert!(Notation::parse_all(text, position.rules()).is_err(), "{text}");
    }
    let wide = Rules::with_size(RuleSet::Brazilian, 26).unwrap();
    let squares = ["v2", "x4"].map(|name| name.parse::<Square>().unwrap());
    assert_eq!(Notation::parse_all("v2-x4", wide).unwrap(), [Notation::new(squares)]);
    assert_eq!(Notation::parse_all("v2xx4", wide), Notation::parse_all("v2:x4", wide));
}

#[test]
fn a_position_is_built_without_text() {
    let rules = Rules::from(RuleSet::Italian);
    let man = Piece { colour: Colour::White, rank: Rank::Man };
    let build = |squares: &[Square]| {
        Position::new(rules, Colour::Black, squares.iter().map(|&at| (at, man)))
    };
    let [a1, b1, far] =
        [(0, 0), (1, 0), (9, 0)].map(|(column, row)| Square::at(column, row).unwrap());
    assert_eq!(build(&[b1]).unwrap().to_string(), "B:W29:B");
    assert_eq!(build(&[a1]), Err(SetupError::NotInPlay(a1)));
    assert_eq!(build(&[far]), Err(SetupError::OffBoard(far)));
    assert_eq!(build(&[b1, b1]), Err(SetupError::Occupied(b1)));
    assert_eq!(Rules::with_size(RuleSet::Pool, 11), Err(SetupError::OddSize(11)));
    assert!(
        Rules::with_size(RuleSet::Pool, 54).is_err() && Rules::with_size(RuleSet::Pool, 6).is_err()
    );
}

/// Whatever the readers accept must survive writing, and be fit to judge a move in.
fn read_everything(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let rules = Rules::from(INTERNATIONAL);
    for context in [Context::default(), rules.into()] {
        for entry in Collection::parse(&text, &context).map_or(Vec::new(), |all| all.entries) {
            match entry.position {
                Ok(read) => {
                    assert_eq!(Position::from_fen(&read.to_string(), read.rules()), Ok(read));
                }
                Err(error) => {
                    assert!(!error.to_string().contains(['\x1b', '\r']));
                    assert!(checkers_sat::InputError::from(error).position().is_some());
                }
            }
        }
    }
    let position = Position::from_fen("W:WK47,32:B14,19,29,31,42", rules).unwrap();
    for written in Notation::parse_all(&text, rules).unwrap_or_default() {
        let _verdict = draughts::verify(&position, &written, &Limit::none()).unwrap();
    }
}

/// Each edit overwrites, inserts or removes a byte.
pub fn mutated(sample: &str, edits: Vec<(Index, u8, i32)>) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
    for (place, byte, kind) in edits {
        let place = place.index(bytes.len());
        match kind {
            0 => bytes[place] = byte,
            1 => bytes.insert(place, byte),
            _ => drop(bytes.remove(place)),
        }
    }
    bytes
}

#[test]
fn no_reader_panics_on_mutated_or_arbitrary_bytes() {
    let samples =
        select(&[GAMES, "W:B:WK4-6,07,a1:B20:H0:F1.\n?:W1", "1. 47x38x24x13x36\n32-28\nc1:a3"][..]);
    let byte = prop_oneof![any::<u8>(), select(&b"[]{}\"#:,-xKWB019 \n\xe2"[..])];
    let edits = proptest::collection::vec((any::<Index>(), byte, 0..3), 1..5);
    for_all(3000, &(samples, edits), |(sample, edits)| {
        read_everything(&mutated(sample, edits));
    });
    for_all(500, &proptest::collection::vec(any::<u8>(), 0..200), |bytes| read_everything(&bytes));
}

#[test]
fn a_position_is_one_key_however_it_is_written() {
    let fens = ["W:W31-33:B1", "W:B1:W33,32,31.", "B:W31-33:B1", "W:W31,32,K33:B1"];
    let positions = fens.map(|fen| Position::from_fen(fen, RuleSet::International).unwrap());
    assert_eq!(std::collections::HashSet::from(positions).len(), 3);
}
