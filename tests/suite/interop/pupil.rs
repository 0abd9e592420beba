//! A worksheet in Chromium and Firefox, as a pupil plays it: by mouse, by finger and by the keys.

use std::ops::ControlFlow;

use checkers_sat::Limit;
use checkers_sat::draughts::{self, Move, Notation, Options, Position, RuleSet};
use itertools::Itertools;
use serde_json::Value;

use super::page::{PROBLEM, assert_in_order, page_of};
use super::webdriver::{Browser, ENTER, ESCAPE, RIGHT, TAB, in_each_browser};
use crate::draughts::worksheet::TANGLED;
use crate::support::Scratch;

const NEVER: &Limit = &Limit::none();

#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Mouse,
    Finger,
    Keys,
}

/// Someone at one card.
#[derive(Clone, Copy)]
struct Pupil<'a> {
    browser: &'a Browser<'a>,
    card: usize,
    hand: Hand,
}

impl Pupil<'_> {
    fn find(self, selector: &str) -> String {
        format!("inCard({}, '{selector}')", self.card)
    }

    fn text(self, selector: &str) -> String {
        self.browser.read(&format!("{}.textContent", self.find(selector)))
    }

    /// Presses a `button`, which is at this `place` on the screen.
    fn press(self, button: &str, place: &str) {
        match self.hand {
            Hand::Mouse => self.browser.click(place),
            Hand::Finger => self.browser.tap(&self.browser.place(place)),
            Hand::Keys => {
                let tabs = self.browser.read(&format!("tabsTo({button})"));
                self.browser.press(&[&TAB.repeat(tabs.parse().unwrap()), ENTER]);
            }
        }
    }

    fn choose(self, square: &str) {
        self.press(
            &format!("mark({}, {square})", self.card),
            &format!("square({}, {square})", self.card),
        );
    }

    fn again(self) {
        self.press(&self.find(".again"), &self.find(".again"));
    }

    /// Chooses squares for as long as the page asks for more, and returns its verdict and its words.
    fn enter(self, squares: impl IntoIterator<Item = impl ToString>) -> String {
        self.browser.wait_for(&self.find(".movable"));
        for square in squares {
            let square = square.to_string();
            assert_eq!(
                self.browser.read(&format!("!mark({}, {square})", self.card)),
                "false",
                "{square}"
            );
            self.choose(&square);
            let reply = self.find(".reply");
            let said =
                format!("!{}, {reply}.dataset.verdict, {reply}.textContent", self.find(".landing"));
            if let Some(said) = self.browser.read(&said).strip_prefix("true|") {
                return said.to_owned();
            }
        }
        panic!("the page wants another landing");
    }

    fn play(self, route: &Move) -> String {
        self.enter(route.path().iter().map(|&square| route.rules().name(square)))
    }

    /// Plays the line of `solve --json`, and ends on its last position.
    fn solve(self, problem: &Value) {
        let mut position = position_of(problem);
        let line =
            problem["line"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect_vec();
        for (ply, name) in line.iter().enumerate() {
            let written = Notation::parse_all(name, position.rules()).unwrap().remove(0);
            let played = draughts::verify(&position, &written, NEVER).unwrap().unwrap();
            if ply % 2 == 0 {
                let next = line
                    .get(ply + 1)
                    .map_or("Solved!".to_owned(), |it| format!("Black answers {it}."));
                assert_eq!(self.play(&played), format!("right|{name} is right. {next}"));
            }
            position = position.play(&played).unwrap();
        }
        self.browser.wait_for(&format!("!{}.hidden", self.find(".again")));
        let pieces =
            position.pieces().map(|(square, _)| position.rules().name(square)).sorted().join("|");
        assert_eq!(self.browser.read(&format!("...occupied({}).sort()", self.card)), pieces);
    }
}

fn position_of(problem: &Value) -> Position {
    let set: RuleSet = problem["rules"].as_str().unwrap().parse().unwrap();
    Position::from_fen(problem["fen"].as_str().unwrap(), set).unwrap()
}

/// Each route of each legal move, with the move's name.
fn first_moves(position: &Position) -> Vec<(String, Move)> {
    let (legal, mut routes) = (position.legal_moves(NEVER).unwrap(), Vec::new());
    let captures = draughts::captures(position, &Options::default(), NEVER).unwrap();
    let keep = |route| {
        routes.push(route);
        ControlFlow::Continue(())
    };
    captures.for_each_route(NEVER, keep).unwrap();
    routes.extend(legal.iter().filter(|it| it.captured().is_empty()).cloned());
    let name = |route: &Move| {
        let is_same = |it: &&Move| {
            it.start() == route.start()
                && position.play(it).unwrap() == position.play(route).unwrap()
        };
        position.written(legal.iter().find(is_same).unwrap())
    };
    routes.into_iter().map(|route| (name(&route), route)).collect()
}

/// Plays each problem to its end by the keys and by clicks, and then enters every first move.
fn do_the_sheet(scratch: &Scratch, problems: &[Value]) {
    let count = problems.len();
    in_each_browser(scratch, |browser| {
        for hand in [Hand::Keys, Hand::Mouse] {
            browser.open("");
            (1..)
                .zip(problems)
                .for_each(|(card, problem)| Pupil { browser, card, hand }.solve(problem));
            let score = format!("Solved: {count} of {count}. At the first try: {count}.");
            assert_eq!(browser.read("$('.score').innerText"), score);
        }
        browser.open("");
        for (card, problem) in (1..).zip(problems) {
            let pupil = Pupil { browser, card, hand: Hand::Mouse };
            for (name, route) in first_moves(&position_of(problem)) {
                let is_key = problem["keys"].as_array().unwrap().contains(&name.as_str().into());
                let verdict = if is_key { "right" } else { "wrong" };
                let said = pupil.play(&route);
                assert!(
                    said.starts_with(&format!("{verdict}|{name} is {verdict}")),
                    "{route}: {said}"
                );
                if is_key { browser.open("") } else { pupil.again() }
            }
        }
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_composed_sheet_is_played_by_keys_and_by_clicks_and_agrees_with_solve() {
    let scratch = Scratch::new();
    let compose = "compose --rules international --in 3 --problems 3 --seed 5 --html page.html";
    let file = scratch.write("p.pdn", scratch.run(&compose.split(' ').collect_vec()).answer());
    let problems = scratch.run(&["solve", file, "--in", "3", "--json"]).objects();
    assert_eq!(problems.len(), 3);
    do_the_sheet(&scratch, &problems);
}

#[test]
#[ignore = "needs browsers"]
fn captures_that_share_their_ends_are_told_apart() {
    for ((set, task), cases) in &TANGLED.iter().chunk_by(|(set, _, task)| (set, task)) {
        let scratch = Scratch::new();
        let file = scratch.write("p.fen", cases.map(|case| case.1).join("\n"));
        let line = format!("solve {file} --rules {set} {task} --json --html page.html");
        do_the_sheet(&scratch, &scratch.run(&line.split(' ').collect_vec()).objects());
    }
}

#[test]
#[ignore = "needs browsers"]
fn a_wrong_move_is_refuted_and_tried_again_and_the_sheet_keeps_count() {
    in_each_browser(&page_of("solve --in 3", &format!("{PROBLEM}*\n").repeat(3)), |browser| {
        let trio @ [first, second, _] =
            [1, 2, 3].map(|card| Pupil { browser, card, hand: Hand::Mouse });
        let marks =
            || browser.read("...$$('[id=\"1\"] .squares button').map((it) => it.ariaLabel)");
        let start = browser.read("board()");
        assert_eq!(marks(), "White man on 6|White man on 11|White man on 18|White man on 28");
        first.choose("17");
        assert_eq!(first.text(".prompt"), "Choose a marked piece.");
        first.choose("18");
        assert_in_order(&marks(), &["Move to 12|Move to 13|White man on 6"]);
        assert_in_order(&first.enter([11, 7]), &["wrong|11-7 is wrong", "Black answers"]);
        browser.wait_for("!$('.card').ariaBusy");
        // A pupil may click on, where the page has finished a capture for them.
        first.choose("1");
        assert_eq!(browser.read("$('svg[role=img]').ariaLabel.endsWith('White to move.')"), "true");
        assert_ne!(browser.read("board()"), start);
        first.again();
        assert_eq!(browser.read("board(), $('.reply').textContent"), format!("{start}|"));
        second.press("", &second.find("summary"));
        assert_eq!(browser.read(&second.find(".movable")), "");
        second.press("", &second.find("summary"));
        for pupil in trio {
            pupil.enter([6, 1]);
        }
        // Printing shows no move, and leaves each problem where it was.
        assert!(!browser.print()[0].contains("6-1"));
        for pupil in trio {
            browser.wait_for(&pupil.find(".movable"));
            assert_eq!(pupil.text(".prompt"), "A capture is compulsory. Choose a marked piece.");
            // The last square is no shortcut, and a click beside the marks starts the capture anew.
            for square in ["1", "31", "34"] {
                pupil.choose(square);
            }
            assert_eq!(pupil.text(".prompt"), "The capture goes on. Choose where it lands next.");
            pupil.choose("31");
            assert_eq!(pupil.enter([1, 34, 48, 31]), "right|1x31 is right. Black answers 36x18.");
            pupil.enter([11, 22, 13]);
            assert_eq!(pupil.text(".played"), "1. 6-1 32x12 2. 1x31 36x18 3. 11x13 ");
        }
        first.again();
        assert_eq!(browser.read("board(), $('.played').textContent"), format!("{start}|"));
        assert_eq!(browser.read("$('.score').innerText"), "Solved: 3 of 3. At the first try: 1.");
    });
}

#[test]
#[ignore = "needs browsers"]
fn the_focus_is_seen_and_follows_the_move() {
    in_each_browser(&page_of("solve --in 3", PROBLEM), |browser| {
        let focus = |keys: &[&str]| {
            browser.press(keys);
            let style = "getComputedStyle(document.activeElement)";
            assert_ne!(browser.read(&format!("{style}.outlineStyle")), "none");
            browser.read("document.activeElement.ariaLabel ?? document.activeElement.textContent")
        };
        assert_eq!(focus(&[TAB, RIGHT]), "White man on 11");
        assert_eq!(focus(&[ENTER]), "Move to 7");
        assert_eq!(focus(&[ESCAPE]), "White man on 6");
        assert_eq!(focus(&[RIGHT, " ", " "]), "Try again");
        assert_eq!(focus(&[ENTER]), "White man on 6");
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_problem_with_its_reply_and_moves_fits_a_laptop_and_a_phone() {
    for problems in [1, 4] {
        let text = format!("[Event \"Club night\"]{PROBLEM}*\n").repeat(problems);
        in_each_browser(&page_of("solve --in 3", &text), |browser| {
            for (width, height) in [(1366, 625), (390, 664)] {
                browser.resize(width, height);
                browser.open(&format!("#{problems}"));
                let pupil = Pupil { browser, card: problems, hand: Hand::Finger };
                let assert_in_view = |parts: &[&str]| {
                    for part in [&[".board", "figcaption", ".reply"], parts].concat() {
                        let is_seen = browser.read(&format!("isInView({})", pupil.find(part)));
                        assert_eq!(is_seen, "true", "{part} of {problems} at {width}");
                    }
                };
                pupil.enter([11, 7]);
                assert_in_view(&[".again"]);
                pupil.again();
                pupil.enter([6, 1]);
                assert_in_view(&[".played"]);
                pupil.press("", &pupil.find("summary"));
                assert_in_view(&[".controls", ".moves"]);
            }
        });
    }
}
