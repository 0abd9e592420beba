//! `--html` in Chromium and Firefox: used by mouse, finger and keyboard, and printed.

use itertools::Itertools;

use super::page::{ANNOTATED, HOSTILE, PROBLEM, assert_in_order, page_of};
use super::webdriver::{
    A4, Browser, DOWN, END, ENTER, HOME, LEFT, LETTER, RIGHT, TAB, UP, in_each_browser,
};
use crate::support::{Scratch, game};

const STATUS: &str = "shown('output')[0].value";

fn fen(browser: &Browser) -> String {
    browser.click("$('.fen')");
    browser.read("$('.copied input').value")
}

#[test]
#[ignore = "needs browsers"]
fn the_keys_step_the_solution_that_has_the_focus() {
    let text = format!("{PROBLEM}*\n{PROBLEM} 6-1 32x12 1-7 *\n{PROBLEM}*\n");
    in_each_browser(&page_of("solve --in 3", &text), |browser| {
        let start = browser.read("board()");
        let open = |card| {
            while browser.read(&format!("document.activeElement == inCard({card}, 'summary')"))
                == "false"
            {
                browser.press(&[TAB]);
            }
            browser.press(&[ENTER]);
        };
        browser.press(&[RIGHT]);
        assert_eq!(browser.read("board()"), start);
        open(1);
        browser.press(&[RIGHT, RIGHT]);
        open(2);
        browser.press(&[DOWN, END]);
        assert_eq!(
            browser.read("...shown('output').map((it) => it.value)"),
            "2 of 5: 32x12|2 of 2: 32x12"
        );
        browser.click("$('summary')");
        assert_eq!(browser.read("board()"), start);
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_variation_is_entered_and_left_and_the_address_follows_the_board() {
    let scratch = page_of("show", ANNOTATED);
    let line = scratch.write("g.pdn", "[GameType \"20\"] 32-28 18-23 37-32 23-29");
    let deepest = scratch.run(&["show", line]).answer();
    in_each_browser(&scratch, |browser| {
        browser.press(&[RIGHT, RIGHT, DOWN, RIGHT, DOWN, END]);
        browser.reload();
        assert_eq!(browser.read(STATUS), "4 of 4: 23-29!");
        assert_eq!(fen(browser), deepest.trim());
        browser.click("$('.link')");
        let said = browser.read(
            "$('.copied').innerText.includes('Link'), $('.copied input').value == location.href",
        );
        assert_eq!(said, "true|true");
        browser.press(&[UP, END]);
        assert_eq!(browser.read(STATUS), "4 of 4: 2... 12-18");
        browser.click("move('2. 37-32?')");
        browser.press(&[LEFT, LEFT, END]);
        assert_eq!(browser.read(STATUS), "4 of 4: 14x23");
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_setup_has_both_positions_and_each_fen_is_right() {
    let text = "[GameType \"25\"][FEN \"W:Wg7,a1:Bh6\"] g7-h8 /FEN \"W:Wc3:BKb8\"/ c3-d4 (c3-b4)";
    in_each_browser(&page_of("show --flip", text), |browser| {
        let fens = [HOME, RIGHT, RIGHT, RIGHT, DOWN].map(|key| {
            browser.press(&[key]);
            let (fen, caption) = (fen(browser), browser.read("$('.live figcaption').innerText"));
            let turn = if fen.starts_with('W') { "White" } else { "Black" };
            assert_eq!(caption.trim(), format!("{turn} to move."));
            fen
        });
        assert_eq!(fens.join("|"), "W:Wg7,a1:Bh6|B:WKh8,a1:Bh6|W:Wc3:BKb8|B:Wd4:BKb8|B:Wb4:BKb8");
    });
}

#[test]
#[ignore = "needs browsers"]
fn many_games_are_filtered_by_each_word_and_only_what_is_shown_is_printed() {
    let game = |number| format!("[Bianco \"Zoë {number}th\"][Nero \"{HOSTILE}\"]{ANNOTATED}\n");
    in_each_browser(&page_of("show", &(1..=300).map(game).join("")), |browser| {
        let listed = "shown('nav a').length, $('nav p').textContent, $$('.card svg').length";
        assert_eq!(browser.read(listed), "300||0");
        browser.click("$('nav input')");
        browser.press(&["99th, ZOE"]);
        assert_eq!(browser.read(listed), "3|3 of 300 games|0");
        assert_eq!(browser.print().concat().matches("After 2... 14x23.").count(), 3);
        browser.click("shown('nav a')[2]");
        browser.press(&[RIGHT, RIGHT]);
        let printed = browser.print();
        assert!(printed.len() == 1 && printed[0].contains("299th"), "{printed:?}");
        assert_eq!(
            browser.read(&format!("{STATUS}, shown('nav').length")),
            "2 of 4: 1... 19-23?|0"
        );
        browser.click("$('.back')");
        browser.click("shown('nav a')[2]");
        browser.wait_for("location.hash == '#299-2'");
        browser.click("$('.back')");
        browser.click("$('nav input')");
        browser.press(&[END, " nobody"]);
        assert_in_order(&browser.read(listed), &["0|No game has all of these words."]);
        browser.open("#7-3");
        assert_eq!(
            browser.read(&format!("{STATUS}, document.title")),
            "3 of 4: 2. 28x19*|<b>&.pdn"
        );
    });
}

#[test]
#[ignore = "needs browsers"]
fn the_filter_knows_a_round_from_another_number_and_needs_no_accents() {
    let games =
        [("André", 12, 2), ("Søren", 2, 1), ("Ren\u{fffd}e", 21, 2), ("Andre\u{301}", 2, 12)];
    let text = games.map(|(name, round, table)| {
        format!("[White \"{name}\"][Round \"{round}\"][Table \"{table}\"]{ANNOTATED}\n")
    });
    in_each_browser(&page_of("show", &text.concat()), |browser| {
        for (typed, listed) in [
            ("round 2", "#2|#4"),
            ("round 3", ""),
            ("Andre", "#1|#4"),
            ("soren", "#2"),
            ("renee", "#3"),
            ("table 2, andré", "#1"),
        ] {
            browser.open("");
            browser.click("$('nav input')");
            browser.press(&[typed]);
            assert_eq!(browser.read("...shown('nav a').map((it) => it.hash)"), listed, "{typed}");
        }
    });
}

#[test]
#[ignore = "needs browsers"]
fn on_a_phone_in_the_dark_the_buttons_stay_under_the_thumb() {
    let shuffle = "46-41 5-10 {Back and forth, at some length.} 41-46 10-5 ".repeat(60);
    let text = format!("[GameType \"20\"][FEN \"W:WK46,32,37:BK5,19,23\"] {shuffle}");
    in_each_browser(&page_of("show", &text), |browser| {
        browser.resize(390, 664);
        browser.open("");
        let next = browser.place("$('[aria-label=Next]')");
        (0..5).for_each(|_| browser.tap(&next));
        assert_eq!(
            browser.read(&format!("{STATUS}, isInView($('.live svg'))")),
            "5 of 240: 3. 46-41|true"
        );
        let looks = "shown('button').every((it) => Math.min(it.offsetWidth, it.offsetHeight) >= 44), \
            document.documentElement.scrollWidth <= innerWidth, getComputedStyle($('html')).backgroundColor";
        assert_eq!(browser.read(looks), "true|true|rgb(22, 24, 29)");
    });
}

#[test]
#[ignore = "needs browsers"]
fn the_mopping_up_is_folded_away() {
    let shot = "[GameType \"21\"]\n[FEN \"W:W7,25,29:B1,3,17\"] *";
    in_each_browser(&page_of("solve --time-limit 100", shot), |browser| {
        let solution = &browser.print()[1];
        assert!(solution.contains("every defence") && !solution.contains("3. "), "{solution}");
        browser.click("$('summary')");
        browser.press(&[END]);
        let said = browser.read(&format!("{STATUS}, $('.fold summary').textContent"));
        assert_in_order(&said, &["3 of 3: 2. 21x7", "White now has 2 men against 1 man"]);
        browser.click("$('.fold summary')");
        browser.press(&[END]);
        assert!(fen(browser).ends_with(":B"));
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_tall_reconstruction_fits_the_window_and_ends_in_the_later_snapshot() {
    let (scratch, puzzle) = (Scratch::new(), game("10x50-60-home-2000"));
    scratch.run(&["reconstruct", &puzzle, "--html", "page.html", "--time-limit", "100"]).answer();
    let puzzle: checkers_sat::reconstruct::Puzzle = crate::data::text(&puzzle).parse().unwrap();
    let later = puzzle
        .later()
        .iter()
        .map(|(square, _)| (square.column(), square.row()))
        .sorted()
        .collect_vec();
    in_each_browser(&scratch, |browser| {
        browser.press(&[END]);
        let cells = browser.read("JSON.stringify(pieces().map((it) => ['x', 'y'].map((name) => it.getAttribute(name) / 40)))");
        let cells: Vec<(usize, usize)> = serde_json::from_str(&cells).unwrap();
        assert_eq!(cells.into_iter().sorted().collect_vec(), later);
        for (width, height) in [(1200, 800), (390, 664)] {
            browser.resize(width, height);
            browser.open("#1-1200");
            assert_eq!(
                browser.read("isInView($('.live svg')), isInView($('.current'))"),
                "true|true"
            );
        }
        let first_sheet = &browser.print()[0];
        assert!((1..=50).all(|row| first_sheet.contains(&row.to_string())), "{first_sheet}");
    });
}

#[test]
#[ignore = "needs browsers"]
fn twelve_are_printed_to_a_page_of_a4_or_letter_and_the_solutions_follow() {
    let event = "The open championship of the northern provinces, for players under sixteen";
    let players = "[White \"The champion of the north\"][Black \"The challenger\"][Round \"1\"]";
    let plain = ["", players].map(|it| format!("{it}[Event \"{event}\"]{PROBLEM}*\n")).concat();
    let plain = plain.repeat(6);
    let marked = format!("{PROBLEM} 11-7 *\n").repeat(3);
    for (text, sheets) in [(plain.clone(), 1), (plain + &marked, 2)] {
        let scratch = page_of("solve --in 3", &text);
        in_each_browser(&scratch, |browser| {
            for paper in [A4, LETTER] {
                let printed = browser.print_on(paper);
                assert_eq!(printed[0].matches("White to play").count(), 12, "{printed:?}");
                assert_eq!(printed.iter().position(|page| page.contains("6-1")), Some(sheets));
                assert!(printed[sheets].contains("White wins in 3.\n1. 6-1"), "{printed:?}");
                assert!(!printed[sheets].contains("White to play"), "{printed:?}");
                assert!(!printed.concat().contains("Choose") && !printed[0].contains("Solved"));
                let boxes = scratch.run_other("pdftotext", &["-bbox", "page.pdf", "-"]).answer();
                let number = boxes.lines().find(|line| line.ends_with(">50</word>")).unwrap();
                let edges: Vec<f64> = number.split('"').filter_map(|it| it.parse().ok()).collect();
                assert!(edges[3] - edges[1] >= 5.5, "{number}");
                assert_eq!([1, 2].map(|sheet| has_red(&scratch, sheet)), [false, sheets == 2]);
            }
        });
    }
}

/// Whether this sheet of `page.pdf` has the red of a mark anywhere.
fn has_red(scratch: &Scratch, sheet: usize) -> bool {
    scratch.run_script(&format!("pdftoppm -r 100 -f {sheet} -singlefile page.pdf sheet")).answer();
    let picture = std::fs::read(scratch.path("sheet.ppm")).unwrap();
    let pixels = picture.splitn(4, |&byte| byte == b'\n').last().unwrap();
    pixels.iter().tuples().any(|(&red, &green, _)| red.saturating_sub(green) > 60)
}

#[test]
#[ignore = "needs browsers"]
fn marks_and_the_authors_line_are_printed() {
    let text = format!("{PROBLEM} 6-1 32x12 1-7 36x18 *\n[GameType \"20\"][FEN \"start\"] *");
    in_each_browser(&page_of("solve --time-limit 2", &text), |browser| {
        let printed = browser.print();
        assert_in_order(&printed[0], &["Author's line is illegal", "Unsolved"]);
        assert_in_order(&printed[1], &["The author's line:", "2. 1-7", "1-7 is illegal", "36x18"]);
    });
}

#[test]
#[ignore = "needs browsers"]
fn a_game_is_printed_with_its_last_position_and_unbroken_moves() {
    let comment = (0..200).map(|at| format!("{} 31-27", "i".repeat(at % 7))).join(" ");
    let text = format!("[GameType \"20\"] 32-28 19-23 28x19 {{{comment}}}");
    in_each_browser(&page_of("show", &text), |browser| {
        let text = browser.print().concat();
        assert!(
            text.contains("After 2. 28x19. Black to move.") && text.matches("31-27").count() == 200,
            "{text}"
        );
        browser.press(&[END]);
        assert_eq!(browser.read("board('.last') == board(), pieces().length"), "true|39");
    });
}
