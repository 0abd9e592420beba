//! The text of `--html`.

use itertools::Itertools;

use crate::support::Scratch;

pub const PROBLEM: &str = "[GameType \"20\"]\n[FEN \"W:W6,11,18,22,28:B17,32,36,37,43\"]\n";
pub const HOSTILE: &str =
    "</h2></noscript><script>document.title='x'</script> &amp; \" onclick='y {title";
pub const ANNOTATED: &str = "[GameType \"20\"] {Before} 1. 32-28!? {A\n comment} 19-23 $2 \
    (18-23 38-32 (37-32? 23-29! {Black wins}) 12-18) 2. 28x19* 14x23 ; to the end\n2-0 {Resigns}";

/// The page of a `command` on this text, whatever its exit code.
pub fn page_of(command: &str, text: &str) -> Scratch {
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
    let text_behind = |(tag, text): (&str, &str)| match tag.split(' ').next().unwrap() {
        "button" | "script" => String::new(),
        "/h2" | "/p" | "/div" | "/figcaption" | "/summary" if !text.starts_with(')') => {
            format!(" {text}")
        }
        _ => text.to_owned(),
    };
    let text = cards.split('<').filter_map(|it| it.split_once('>')).map(text_behind).join("");
    text.split_whitespace().join(" ").replace("&quot;", "\"")
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` at its place in:\n{text}")).1
    });
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let text =
        format!("[Event \"{HOSTILE}\"]\n{PROBLEM} 6-1 {{{HOSTILE}}} <i>9 *\n[FEN \"{HOSTILE}\"] *");
    for command in ["show", "solve --in 3"] {
        let page = page_of(command, &text).read("page.html");
        assert_eq!(["<article", "<script>"].map(|it| page.matches(it).count()), [2, 1]);
        assert!(page.contains("<title>&lt;b&gt;&amp;.pdn</title>"));
        assert!(
            page.contains("&amp;amp; &quot; onclick='y {title") && !page.contains("\" onclick")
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
fn a_games_diagram_says_which_move_it_shows_and_whose_turn_it_is() {
    let text = "[GameType \"20\"][FEN \"B:W32,33:B18,19\"] 7... 18-23 8. 33-28 23-29 *";
    let last = "After 8... 23-29. White to move.";
    assert_in_order(&words(&page_of("show", text)), &["The first position. Black to move.", last]);
    assert_in_order(
        &words(&page_of("show --ply 2", text)),
        &["After 8. 33-28. Black to move.", last],
    );
}

#[test]
fn a_result_that_the_moves_contradict_has_the_note_of_verify() {
    let text = format!("[Result \"2-0\"]{PROBLEM} 6-1 0-2\n").repeat(2);
    let note = "note: the moves end in `0-2`, but the Result tag says `2-0`; the tag counts";
    for command in ["show", "solve --in 3"] {
        let scratch = page_of(command, &text);
        assert!(scratch.run(&["verify", "<b>&.pdn"]).stderr.contains(note));
        assert_in_order(&words(&scratch), &[note, "1. 6-1", note, "1. 6-1"]);
    }
    assert_in_order(&page_of("show", &text).read("page.html"), &["<nav>", note, "</nav>"]);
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
        let heading = format!("1 W (White) – B (Black) {event}, 1946, international rules");
        assert_in_order(&words(&page_of(command, &tags)), &[&heading]);
    }
    let colours = format!("[White \"White\"][Black \"Red\"][Event \"E\"]{PROBLEM}");
    assert!(words(&page_of("show", &colours)).starts_with("1 E international rules"));
}

#[test]
fn each_player_is_listed_with_their_colour() {
    let games = [
        (
            r#"[Bianco "Rossi"][Nero "Conti"][GameType "22"]"#,
            "1 Rossi (White) – Conti (Black) italian",
        ),
        (r#"[White "?"][Black "Smit"][GameType "20"]"#, "2 Smit (Black) international"),
        (r#"[White "Ward"][Black "Red"][GameType "21"]"#, "3 Ward (White) english"),
        (
            r#"[White "Ward"][Black "White"][GameType "21"]"#,
            "4 White (Black) – Ward (White) english",
        ),
    ];
    let words = words(&page_of("show", &games.map(|game| format!("{} *\n", game.0)).concat()));
    assert_in_order(&words, &games.map(|game| game.1));
    assert!(!words.contains("Bianco"), "{words}");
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
fn signs_words_and_every_tag_are_shown() {
    let text =
        "[Table \"7\"][GameType \"20\"] 1. 32-28 ± 19-23 $14 forced 2. 28x19 {Good} $1 14x23 *";
    let parts = ["1. 32-28 ±", "19-23 +=", "forced", "2. 28x19 Good", "!", "14x23", "Table: 7"];
    assert_in_order(&words(&page_of("show", text)), &parts);
}

#[test]
fn moves_behind_a_fault_are_shown_as_text() {
    for rest in ["3732 14-19 2. 33-29", "(18-23 14-19 2. 33-29"] {
        let scratch = page_of("show", &format!("[GameType \"20\"] 1. 32-28 19-23 {rest} *"));
        assert_in_order(&words(&scratch), &["1. 32-28 19-23", "14-19", "33-29"]);
    }
}

#[test]
fn a_sheet_has_the_trainers_title_and_none_of_their_notes() {
    let text = format!("[GameType \"20\"] 32-27 32-28 *\n{PROBLEM} 11-7 *");
    let scratch = page_of("solve --missed --in 3 --title <Week>", &text);
    let page = scratch.read("page.html");
    assert!(page.contains("<h1>&lt;Week&gt;</h1>") && !page.contains(".pdn"));
    assert_eq!(page.matches("<article").count(), 1);
}

#[test]
fn a_found_game_is_flipped_as_a_written_one_is() {
    let first_square = |command| {
        let page = page_of(command, "B:W18,21,23,24,26-32:B1-10,12").read("page.html");
        page.split("data-names=").nth(1).unwrap().split('>').next().unwrap().to_owned()
    };
    let flipped = first_square("reach --rules english --flip");
    assert_eq!(flipped, first_square("show --rules english --flip"));
    assert_ne!(flipped, first_square("reach --rules english"));
}

#[test]
fn a_page_names_no_folder() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("private")).unwrap();
    let bad = ["W:W99:B1", "W:W1:B20"].map(|fen| format!("[FEN \"{fen}\"] *\n")).concat();
    let file = scratch.write("private/p.pdn", format!("{PROBLEM}*\n{bad}"));
    for command in ["show", "solve --in 1"] {
        let line = format!("{command} {file} private/gone.pdn --rules international --html -");
        let page = scratch.run(&line.split(' ').collect_vec()).stdout;
        assert_in_order(&page, &["Not answered", "p.pdn:4", "gone.pdn: cannot be read"]);
        assert!(!page.contains("private"), "{command}");
    }
}
