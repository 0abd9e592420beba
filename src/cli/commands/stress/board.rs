//! `stress` for the three contests that ask about a board.

use checkers_sat::jump_all::Board;
use checkers_sat::jump_all::stress::{self, Contest, Failure, Options};
use checkers_sat::render;

use super::account::Account;
use super::args::StressArgs;
use crate::cli::failure::Outcome;
use crate::text::counted;

/// A larger board's explanation would push the rest off the screen.
const LARGEST_EXPLAINED: usize = 26;

pub(super) fn run(args: &StressArgs, contest: Contest) -> Outcome {
    let account = Account { args, noun: "board", outline: &|board| outline(board, contest) };
    let report = account.run(stress::run, Options::new(contest), None)?;
    let passed = report.passed.iter().map(|it| it.0);
    let [none, one, more] =
        [0, 1, 2].map(|n| passed.clone().filter(|it| it.winners.min(2) == n).count());
    let (boards, size) =
        (counted(passed.len(), "board"), passed.map(|it| it.size).max().unwrap_or(0));
    let tally = format!(
        "passed {boards} up to {size}×{size}: {none} with no winner, {one} with one, {more} with more"
    );
    account.tell(&report, &tally, |failure| {
        (notes(failure, report.passed.is_empty(), contest), explanation(&failure.board, contest))
    })
}

pub(super) fn outline(board: &Board, contest: Contest) -> String {
    let victim = if contest == Contest::Usaco { "opposing piece" } else { "White piece" };
    let pieces = counted(board.white_pieces().len(), victim);
    format!("{0}×{0}, {1}, {pieces}", board.size(), counted(board.kings().len(), "king"))
}

pub(super) fn explanation(board: &Board, contest: Contest) -> String {
    if board.size() > LARGEST_EXPLAINED {
        return "note: save the board, and `checkers-sat FILE --explain` says why".to_owned();
    }
    render::contest_explanation(board, contest)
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
