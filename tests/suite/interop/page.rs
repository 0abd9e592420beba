//! `--html`, as text, in a browser and on paper.

use itertools::Itertools;

use crate::support::{Scratch, game};

const PROBLEM: &str = "[GameType \"20\"]\n[FEN \"W:W6,11,18,22,28:B17,32,36,37,43\"]\n";
/// A shot that leaves an ending to be played out.
const SHOT: &str = "[GameType \"21\"]\n[FEN \"W:W7,25,29:B1,3,17\"] *";
const HOSTILE: &str =
    "</h2></noscript><script>document.title='x'</script> &amp; \" onclick='y {title";
const ANNOTATED: &str = "[GameType \"20\"] {Before} 1. 32-28!? {A\n comment} 19-23 $2 \
    (18-23 38-32 (37-32? 23-29! {Black wins}) 12-18) 2. 28x19* 14x23 ; to the end\n2-0 {Resigns}";

/// The page of a `command` on this text, whatever its exit code.
fn page_of(command: &str, text: &str) -> Scratch {
    let scratch = Scratch::new();
    let file = scratch.write("<b>&.pdn", text);
    scratch.write("page.html", "old");
    scratch.run(&command.split(' ').chain([file, "--html", "page.html"]).collect_vec());
    scratch
}

/// The words of the cards, with no markup and no controls.
fn words(scratch: &Scratch) -> String {
    let page = scratch.read("page.html");
    let cards = page.split_once("<main>").expect(&page).1.split("</main>").next().unwrap();
    let text = cards.split('<').map(|it| it.split_once('>').map_or(it, |it| it.1)).join("");
    let text = text.split_whitespace().join(" ").replace("&#39;", "'").replace("&quot;", "\"");
    text.replace(" «‹ ›» LinkCopy FEN", "")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` at its place in:\n{text}")).1
    });
}

fn chromium(scratch: &Scratch, args: &[&str]) -> String {
    let profile = format!("--user-data-dir={}", scratch.path("profile").display());
    // Chromium refuses to start its sandbox as root.
    let is_root = scratch.run_other("id", &["-u"]).answer() == "0\n";
    let sandbox: &[&str] = if is_root { &["--no-sandbox"] } else { &[] };
    let args = [&["--headless", "--disable-gpu", &profile], sandbox, args].concat();
    scratch.run_other("chromium", &args).answer()
}

/// Runs `script` in the page in a narrow window, and returns what it has passed to `say`.
fn drive_with(scratch: &Scratch, flags: &[&str], script: &str) -> String {
    let probe = format!(
        "<script>{}\n(async () => {{ {script} }})().catch(say)\
         .then(() => document.body.dataset.said = said.join('|'));</script></body>",
        include_str!("page.js")
    );
    scratch.write("driven.html", scratch.read("page.html").replace("</body>", &probe));
    let usual =
        ["--window-size=500,800", "--virtual-time-budget=9000", "--dump-dom", "driven.html"];
    let page = chromium(scratch, &[flags, &usual].concat());
    page.split("data-said=\"").nth(1).expect(&page).split('"').next().unwrap().to_owned()
}

fn drive(scratch: &Scratch, script: &str) -> String {
    drive_with(scratch, &[], script)
}

/// The text of each printed page, in the order in which it is drawn.
fn printed(scratch: &Scratch) -> Vec<String> {
    chromium(scratch, &["--no-pdf-header-footer", "--print-to-pdf=page.pdf", "page.html"]);
    let text = scratch.run_other("pdftotext", &["-raw", "page.pdf", "-"]).answer();
    text.split_terminator('\u{c}').map(str::to_owned).collect()
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let text =
        format!("[Event \"{HOSTILE}\"]\n{PROBLEM} 6-1 {{{HOSTILE}}} <i>9 *\n[FEN \"{HOSTILE}\"] *");
    for command in ["show", "solve --in 3"] {
        let page = page_of(command, &text).read("page.html");
        assert_eq!(["<article", "<script"].map(|it| page.matches(it).count()), [2, 1]);
        assert!(page.contains("<title>&lt;b&gt;&amp;.pdn</title>"));
        assert!(
            page.contains("&amp;amp; &quot; onclick=&#39;y {title") && !page.contains("onclick='")
        );
        assert_eq!(page.matches("href=\"").count(), page.matches("href=\"#").count());
        assert!(!page.contains("src="));
    }
}

#[test]
fn the_page_is_an_output_like_the_others() {
    let scratch = Scratch::new();
    let file = scratch.write("p.pdn", PROBLEM);
    scratch.run(&["solve", file, "--html", file]).fails(2, "would overwrite");
    scratch.run(&["show", file, "--html", "-", "--json"]).fails(2, "cannot share");
    scratch.run(&["compose", "--rules", "english", "--html", "p.html"]).fails(2, "--in");
    assert!(scratch.run(&["show", file, "--html", "-"]).answer().starts_with("<!DOCTYPE html>"));
    scratch.write("many.fen", "start\n".repeat(10_001));
    scratch
        .run(&["solve", "many.fen", "--rules", "pool", "--html", "p.html"])
        .fails(2, "the limit is 10000");
    let run = scratch.run(&["solve", file, "--missed", "--in", "1", "--html", "p.html"]);
    assert!(run.stderr.contains("there is no diagram to write to p.html"), "{run:?}");
    assert_eq!(scratch.files(), ["many.fen", file]);
}

#[test]
fn comments_marks_variations_and_the_result_are_kept() {
    let moves = "Before 1. 32-28!? A comment 1... 19-23? (1... 18-23 2. 38-32 (2. 37-32? 23-29! \
                 Black wins) 2... 12-18) 2. 28x19* 14x23 to the end Resigns";
    assert_in_order(&words(&page_of("show", ANNOTATED)), &["Result: 2-0", moves]);
}

#[test]
fn a_fault_stands_behind_the_moves_so_far() {
    for (rest, flag, fault) in [
        ("3732 14-19", "Partly unreadable", "line 2, column 16: this is no move"),
        ("{ 37-32", "Partly unreadable", "line 2, column 16: this comment is never closed"),
        ("37-32 14-19", "Illegal move", "2. 37-32 line 2: 37-32 is illegal: a capture is"),
        ("{a\n[Site \"b\"]} 28x19", "", "a [Site \"b\"] this comment holds a tag"),
    ] {
        let scratch = page_of("show", &format!("[GameType \"20\"]\n1. 32-28 19-23 {rest}"));
        assert_in_order(&words(&scratch), &[flag, &format!("1. 32-28 19-23 {fault}")]);
    }
}

#[test]
fn a_bad_game_or_fen_has_a_card_and_the_others_keep_their_numbers() {
    let text = ["start", "W:W99:B1", "start"].map(|fen| format!("[FEN \"{fen}\"] *\n")).concat();
    for command in ["show", "solve --in 1", "reach"] {
        let scratch = page_of(&format!("{command} --rules english"), &text);
        let parts = ["1 ", "2 Not answered", "square `99` is off the board", "^ 3 "];
        assert_in_order(&words(&scratch), &parts);
    }
    for command in ["show --game 3", "solve --in 1 --position 3"] {
        assert!(words(&page_of(&format!("{command} --rules english"), &text)).starts_with("3 "));
    }
    let scratch = Scratch::new();
    let file = scratch.write("g.pdn", text);
    let page = scratch.run(&["show", file, file, "--rules", "english", "--html", "-"]).stdout;
    assert_in_order(&page, &["id=\"1.1\"", "id=\"1.3\"", "id=\"2.1\""]);
}

#[test]
fn a_heading_is_whole() {
    let event = "The open championship of the northern provinces, for players under sixteen";
    let tags =
        format!("[White \"W\"][Black \"B\"][Event \"{event}\"][Date \"1946.??.??\"]{PROBLEM}");
    for command in ["show", "solve --in 3"] {
        let heading = format!("1 W – B {event}, 1946, international rules");
        assert_in_order(&words(&page_of(command, &tags)), &[&heading]);
    }
    let colours = format!("[White \"White\"][Black \"Red\"][Event \"E\"]{PROBLEM}");
    assert!(words(&page_of("show", &colours)).starts_with("1 E international rules"));
}

#[test]
fn what_is_unsolved_unsound_or_missed_is_marked() {
    let ending = "[GameType \"20\"][FEN \"W:WK46,K50:B36\"]";
    for (command, text, parts) in [
        ("solve --in 2", format!("{PROBLEM} {{A hint}} *"), ["No solution", "A hint"]),
        ("solve", format!("{ending} 50-45 *"), ["Cooked", "1. 46-5"]),
        ("solve --cooks", format!("{ending} 46-41 *"), ["is refuted", "line: 1. 46-41"]),
        (
            "solve --missed --in 3",
            format!("{PROBLEM} 11-7 *"),
            ["game 1, move 1", "11-7 was played"],
        ),
    ] {
        assert_in_order(&words(&page_of(command, &text)), &parts);
    }
}

#[test]
fn a_tried_move_is_called_wrong_only_where_that_is_proved() {
    let draw = "[GameType \"21\"][FEN \"W:WK14:BK6\"]";
    for (command, text, replies) in [
        ("solve", PROBLEM, ["6-1 is a proved key.", "11-7 does not win"]),
        ("solve --in 4", PROBLEM, ["6-1 is a proved key.", "11-7 does not win in 4."]),
        ("solve --gain 1 --in 3", PROBLEM, ["is a proved key.", "11-7 does not gain 1 in 3."]),
        ("solve", draw, ["14-18 is a proved key.", "14-10 loses."]),
    ] {
        let words = words(&page_of(command, text));
        assert!(replies.iter().all(|reply| words.contains(reply)), "{words}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_variation_is_stepped_through() {
    let script = "move('1... 18-23').click(); press('End'); say($('output').value);
        move('2. 37-32?').click(); press('ArrowRight'); say($('.fen').value);
        const link = $('.link').hash;
        for (const _ of 'abc') press('ArrowLeft');
        press('End'); say($('output').value);
        await visit(link); say($('output').value);";
    let scratch = Scratch::new();
    let line = scratch.write("g.pdn", "[GameType \"20\"] 32-28 18-23 37-32 23-29");
    let fen = scratch.run(&["show", line]).answer();
    assert_eq!(
        drive(&page_of("show", ANNOTATED), script),
        format!("4 of 4: 2... 12-18|{}|4 of 4: 14x23|4 of 4: 23-29!", fen.trim())
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_setup_has_both_positions_and_each_fen_is_right() {
    let text = "[GameType \"25\"][FEN \"W:Wg7,a1:Bh6\"] g7-h8 /FEN \"W:Wc3:BKb8\"/ c3-d4 (c3-b4)";
    let script = "for (const _ of 'abcd') { say($('.fen').value); press('ArrowRight'); }
        $$('[data-changes]').at(-1).click(); $('.copy').click();
        say(document.activeElement.value, shown('.fen').length);";
    for command in ["show", "show --flip"] {
        assert_eq!(
            drive(&page_of(command, text), script),
            "W:Wg7,a1:Bh6|B:WKh8,a1:Bh6|W:Wc3:BKb8|B:Wd4:BKb8|B:Wb4:BKb8|1"
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn many_games_open_on_a_list_with_a_filter_and_links() {
    let game = |number| format!("[White \"Zoë {number} {HOSTILE}\"]{ANNOTATED}\n");
    let script = "say(shown('nav a').length, $$('.card svg').length);
        $('nav input').value = 'ZOE 499'; $('nav input').dispatchEvent(new Event('input', {bubbles: true}));
        say(shown('nav a').length); shown('nav a')[0].click(); await pause();
        press('ArrowRight'); say(shown('.card').map((it) => it.id), $('.link').hash, shown('nav').length);
        await visit('#7-3'); say($('.chosen output').value);
        $('.back').click(); await pause(); say(shown('.card').length, document.title.length);";
    let scratch = page_of("show", &(1..=500).map(game).join(""));
    assert_eq!(drive(&scratch, script), "500|0|1|499|#499-1|0|3 of 4: 2. 28x19*|0|8");
}

#[test]
#[ignore = "needs chromium"]
fn the_keys_step_the_unfolded_board_that_is_in_view() {
    let script = "const start = board(), cards = $$('.card');
        press('ArrowRight'); say(board() == start);
        $('summary').click(); press('ArrowRight'); say($('output').value);
        $('[data-by=\"1\"]').click(); say($('.current').textContent, pieces().length);
        cards[5].querySelector('details').open = true; cards[5].scrollIntoView(); await pause();
        press('End'); say($('output').value, cards[5].querySelector('output').value);
        $('summary').click(); await pause(); say(board() == start);";
    assert_eq!(
        drive(&page_of("solve --in 3", &format!("{PROBLEM}*\n").repeat(8)), script),
        "true|1 of 5: 1. 6-1|32x12|8|2 of 5: 32x12|5 of 5: 3. 11x13|true"
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_has_the_board_and_the_move_in_view_with_large_buttons_and_in_the_dark() {
    let shuffle = "46-41 5-10 {Back and forth, at some length.} 41-46 10-5 ".repeat(60);
    let text = format!("[GameType \"20\"][FEN \"W:WK46,32,37:BK5,19,23\"] {shuffle}");
    let script = "await visit('#1-150'); say(isInView($('.card svg')), isInView($('.current')));
        say(shown('button').every((it) => Math.min(it.offsetWidth, it.offsetHeight) >= 44));
        say(document.documentElement.scrollWidth <= innerWidth);
        say(getComputedStyle(document.documentElement).backgroundColor);";
    let scratch = page_of("show", &text);
    let dark = "--blink-settings=preferredColorScheme=0";
    assert_eq!(drive_with(&scratch, &[dark], script), "true|true|true|true|rgb(22, 24, 29)");
}

#[test]
#[ignore = "needs chromium"]
fn a_pupil_tries_the_first_move() {
    let script = "say(attempt(6), attempt(1), attempt(11, 7), attempt(6, 50), attempt(28, 6, 1));";
    assert_eq!(
        drive(&page_of("solve --in 3", PROBLEM), script),
        "Now click its last square.|6-1 is a proved key.|11-7 does not win in 3.|\
         Click the first square of a legal move, and then its last.|6-1 is a proved key."
    );
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn the_mopping_up_is_folded_away() {
    let scratch = page_of("solve --time-limit 100", SHOT);
    let script = "$('summary').click(); press('End'); say($('output').value, $('.fold summary').textContent);
        $('.fold summary').click(); await pause(); press('End'); say($('.fen').value.endsWith(':B'));";
    let said = drive(&scratch, script);
    assert_in_order(&said, &["3 of 3: 2. 21x7", "White now has 2 men against 1 man", "|true"]);
    let solution = &printed(&scratch)[1];
    assert!(solution.contains("every defence") && !solution.contains("3. "), "{solution}");
}

#[test]
#[ignore = "needs chromium"]
fn a_long_reconstruction_lists_its_moves_and_ends_in_the_later_snapshot() {
    let (scratch, puzzle) = (Scratch::new(), game("30x30-120-home-1500"));
    scratch.run(&["reconstruct", &puzzle, "--html", "page.html", "--time-limit", "100"]).answer();
    let later =
        crate::data::text(&puzzle).parse::<checkers_sat::reconstruct::Puzzle>().unwrap().later();
    let sum: usize = later.iter().map(|(square, _)| square.column() + 30 * square.row()).sum();
    let script = r"const start = board(); press('End'); say(pieces().length);
        say(pieces().reduce((sum, it) => sum + (+it.getAttribute('x') + 30 * it.getAttribute('y')) / 40, 0));
        await visit('#1-1200'); say(isInView($('.current')), isInView($('.marks rect')));
        say(/^1200\. \(\d+,\d+\)[→×]\(\d+,\d+\)$/.test($('.current').textContent));
        say($('.card svg').clientWidth > innerWidth - 50);
        press('Home'); say(board() == start);";
    assert_eq!(drive(&scratch, script), format!("{}|{sum}|true|true|true|true|true", later.len()));
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn twelve_are_printed_to_a_page_and_the_solutions_follow() {
    for (problems, sheets) in [(1, 1), (12, 1), (13, 2)] {
        let scratch = page_of("solve --in 3", &format!("{PROBLEM}*\n").repeat(problems));
        let printed = printed(&scratch);
        assert_eq!(printed.iter().position(|page| page.contains("6-1")), Some(sheets));
        assert!(printed[sheets].contains("White wins in 3.\n1. 6-1"), "{printed:?}");
        assert!(!printed[sheets].contains("White to play"), "{printed:?}");
        let boxes = scratch.run_other("pdftotext", &["-bbox", "page.pdf", "-"]).answer();
        let number = boxes.lines().find(|line| line.ends_with(">50</word>")).unwrap();
        let edges: Vec<f64> = number.split('"').filter_map(|it| it.parse().ok()).collect();
        assert!(edges[3] - edges[1] >= 6.0, "{number}");
    }
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn marks_and_the_authors_line_are_printed() {
    let text = format!("{PROBLEM} 6-1 32x12 1-7 36x18 *\n[GameType \"20\"][FEN \"start\"] *");
    let printed = printed(&page_of("solve --time-limit 2", &text));
    assert_in_order(&printed[0], &["Author's line is illegal", "Unsolved"]);
    assert_in_order(&printed[1], &["The author's line:", "2. 1-7", "1-7 is illegal", "36x18"]);
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn a_game_is_printed_with_its_last_position_and_unbroken_moves() {
    let comment = (0..200).map(|at| format!("{} 31-27", "i".repeat(at % 7))).join(" ");
    let games = page_of("show", &format!("{ANNOTATED}\n[GameType \"20\"] 32-28 {{{comment}}}"));
    let text = printed(&games).concat();
    assert!(text.contains("14x23") && text.matches("31-27").count() == 200, "{text}");
    assert_eq!(text.matches("The last position.").count(), 2);
    let reach = page_of("reach --rules english", "B:W18,21,23,24,26-32:B1-10,12");
    assert!(printed(&reach)[0].contains("The last position. 4 plies"));
    let script = "press('End'); say(board('.last') == board(), pieces().length);";
    assert_eq!(drive(&reach, script), "true|22");
}
