//! `stress` for the three contests that ask about a board.

use checkers_sat::jump_all::Board;
use checkers_sat::jump_all::stress::{self, Contest, Failure, Options};
use checkers_sat::render;

use super::account::{Account, Explanation};
use super::args::StressArgs;
use super::totals::ANSWERS;
use crate::cli::failure::Outcome;
use crate::cli::text::counted;

/// The lines that a picture may have. One of the contest's full size fits, with a few reasons.
const ROOM: usize = 48;

pub(super) fn run(args: &StressArgs, contest: Contest) -> Outcome {
    let (options, outline) = (args.over(Options::new(contest)), &|it: &_| outline(it, contest));
    let account = Account { args, options, noun: "board", outline, rows: ANSWERS };
    let report = account.run(stress::run, None)?;
    let passed = report.passed.iter().map(|it| it.0);
    let [none, one, more] =
        [0, 1, 2].map(|n| passed.clone().filter(|it| it.winners.min(2) == n).count());
    let (boards, size) =
        (counted(passed.len(), "board"), passed.map(|it| it.size).max().unwrap_or(0));
    let tally = format!(
        "passed {boards} up to {size}×{size}: {none} with no winner, {one} with one, {more} with more"
    );
    account.tell(&report, tally.into(), |failure| Explanation {
        cause: None,
        notes: notes(failure, report.passed.is_empty(), contest),
        picture: picture(&failure.board, contest, ROOM),
    })
}

pub(super) fn outline(board: &Board, contest: Contest) -> String {
    let victim = if contest == Contest::Usaco { "opposing piece" } else { "White piece" };
    let pieces = counted(board.white_pieces().len(), victim);
    format!("{0}×{0}, {1}, {pieces}", board.size(), counted(board.kings().len(), "king"))
}

/// Who wins and why, unless that takes more lines than there is `room` for.
pub(super) fn picture(board: &Board, contest: Contest, room: usize) -> String {
    let picture = (board.size() < room).then(|| render::contest_explanation(board, contest));
    let way_out = "note: save the board, and `checkers-sat FILE --explain` says why";
    picture.filter(|it| it.lines().count() <= room).unwrap_or_else(|| way_out.to_owned())
}

fn notes(failure: &Failure, is_first: bool, contest: Contest) -> Vec<&'static str> {
    let answer = failure.stdout.trim();
    let notes = [
        (is_first && contest == Contest::Location && answer.parse::<usize>().is_ok())
            .then_some("for a program that counts the kings, use --count"),
        (is_first && contest != Contest::Usaco && answer == "impossible")
            .then_some("for a solution to USACO's problem, use --usaco"),
        failure.board.white_pieces().is_empty().then_some(
            "the statement leaves open what holds with no White piece; \
             public solutions count every king, and so does this test",
        ),
    ];
    notes.into_iter().flatten().collect()
}
