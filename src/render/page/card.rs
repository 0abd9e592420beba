//! A diagram with what is written around it.

use itertools::Itertools;
use maud::Markup;

use super::animation::Animation;
use crate::draughts::{Game, Line, Rules, Tags};
use crate::geometry::Colour;
use crate::reconstruct::{Puzzle, Solution};
use crate::text::sentence;

/// The tags that a heading or a diagram stands for.
const SHOWN: &str = "Author Event Site Round Date Result FEN GameType";

/// One game or problem of a [`Page`](super::Page). Start from a heading, and add what it shows.
#[derive(Default)]
pub struct Card {
    /// The heading.
    pub title: String,
    /// After the title, in smaller print.
    pub details: Vec<String>,
    /// Under the diagram, such as `White to play and win` or a game's result.
    pub task: String,
    /// Sentences after the moves.
    pub remarks: Vec<String>,
    /// The tags that the heading does not show, each as `Name: value`.
    pub(super) tags: Vec<String>,
    /// On how the file was read.
    pub(super) notes: Vec<String>,
    /// A few words that say that something is wrong.
    pub(super) flag: &'static str,
    /// Before the moves. It is the reason if there is no animation.
    pub(super) verdict: String,
    pub(super) animation: Option<Animation>,
    /// What a pupil plays a problem with.
    pub(super) drill: Option<Markup>,
}

impl Card {
    /// A heading from a game's tags: the players or the author, the event, the date and the rules.
    pub fn of(tags: &Tags, rules: Option<Rules>) -> Self {
        let tag = |name| {
            let text = tags.get(name)?;
            let known = if name == "Date" { text.trim_end_matches(['?', '.', '-']) } else { text };
            (!known.is_empty()).then(|| known.to_owned())
        };
        let first = rules.map_or(Colour::White, Rules::first_to_move);
        let named = [first, !first].into_iter().filter_map(|side| {
            player_tags(side).iter().find_map(|&name| Some((side, name, tags.get(name)?)))
        });
        // Problems often have the side's colour where a game has its player.
        let players =
            named.clone().filter(|(side, _, player)| !player_tags(*side).contains(player));
        let players = players.map(|(side, _, player)| format!("{player} ({side})")).join(" – ");
        let players = (!players.is_empty()).then_some(players);
        let round = tag("Round").map(|round| format!("round {round}"));
        let mut known = [players, tag("Author"), tag("Event"), tag("Site"), round, tag("Date")]
            .into_iter()
            .flatten();
        let title = known.next().unwrap_or_default();
        let details = known.chain(rules.map(|rules| rules.to_string())).collect();
        let shown = SHOWN.split(' ').chain(named.map(|(_, name, _)| name)).collect_vec();
        let is_shown = |name: &str| shown.iter().any(|it| it.eq_ignore_ascii_case(name));
        let others =
            tags.iter().filter(|(name, value)| !is_shown(name) && !["", "?"].contains(value));
        let tags = others.map(|(name, value)| format!("{name}: {value}")).collect();
        Self { title, details, tags, ..Self::default() }
    }

    /// The same heading over the `reason` why there is nothing to show.
    #[must_use]
    pub fn failed(self, reason: &str) -> Self {
        Self { flag: "Not answered", verdict: reason.to_owned(), ..self }
    }

    /// The same heading over a game, which opens after so many plies, and may be seen from Black's side.
    #[must_use]
    pub fn with_game(self, game: &Game, ply: Option<usize>, is_flipped: bool) -> Self {
        Self {
            flag: match (&game.illegal[..], &game.error) {
                ([_, ..], _) => "Illegal move",
                (_, Some(_)) => "Partly unreadable",
                _ => "",
            },
            task: game.score.as_ref().map_or(String::new(), |score| format!("Result: {score}")),
            animation: Some(Animation::of(&game.start, &game.movetext, ply, is_flipped)),
            ..self.with_notes(game)
        }
    }

    /// The same with what had to be passed over or chosen in reading a game.
    #[must_use]
    pub fn with_notes(self, game: &Game) -> Self {
        let notes = game.notes.iter().map(|(line, note)| sentence(&format!("line {line}, {note}")));
        Self { notes: notes.collect(), ..self }
    }

    /// The same heading over some moves.
    #[must_use]
    pub fn with_line(self, line: &Line, is_flipped: bool) -> Self {
        Self {
            animation: Some(Animation::of(line.start(), &line.movetext(), None, is_flipped)),
            ..self
        }
    }

    /// The same heading over the game between two snapshots.
    #[must_use]
    pub fn with_reconstruction(self, puzzle: &Puzzle, solution: &Solution) -> Self {
        let animation = Some(Animation::of_reconstruction(puzzle, &solution.game));
        Self { task: solution.to_string(), animation, ..self }
    }
}

/// The tags that may name a side's player, in some languages of the game.
fn player_tags(side: Colour) -> &'static [&'static str] {
    match side {
        Colour::White => &["White", "Bianco", "Wit", "Blancs", "Weiss", "Blancas", "Brancas"],
        Colour::Black => &["Black", "Red", "Nero", "Zwart", "Noirs", "Schwarz", "Negras", "Pretas"],
    }
}
