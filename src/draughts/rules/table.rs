//! The rule sets, as rows of one table, and a rule set on a board of some size.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::geometry::{Colour, SetupError, Square};
use crate::input::InputError;
use crate::text::quoted;

/// A kind of draughts. It displays as its name in lower case, and is parsed from it;
/// `american` and `checkers` also name English rules, and `portuguese` Spanish ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// 10×10, flying kings, and the most pieces must be taken.
    International,
    /// 8×8, short kings, and men that capture forwards only.
    English,
    /// 8×8, flying kings, and a man is crowned in mid-move.
    Russian,
    /// International rules on 8×8.
    Brazilian,
    /// International rules on 12×12.
    Canadian,
    /// 8×8, flying kings, and a free choice of capture.
    Pool,
    /// As English, but men cannot take kings, and four priorities rank the captures.
    Italian,
    /// 8×8, flying kings, men that capture forwards only; the most pieces, then the most kings.
    Spanish,
    /// 8×8, flying kings, men that capture forwards only; a king must capture if one can.
    Czech,
}

/// Which complete captures are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draughts) enum Priority {
    Free,
    KingFirst,
    MostPieces,
    MostPiecesThenKings,
    /// Most pieces; by a king; most kings; kings met earliest.
    Italian,
}

/// Where square 1 is. It also settles which colour of square is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draughts) enum SquareOne {
    BesideTopLeft,
    TopLeft,
    BottomRight,
}

/// How squares and captures are usually written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draughts) enum Style {
    Numbers,
    Letters,
    LettersWithColons,
}

#[expect(clippy::struct_excessive_bools, reason = "each is a rule of its own")]
pub(in crate::draughts) struct Row {
    name: &'static str,
    /// Other names, each with the `GameType` that it has, if that is another.
    aliases: &'static [(&'static str, Option<usize>)],
    game_type: usize,
    size: usize,
    pub square_one: SquareOne,
    style: Style,
    first_to_move: Colour,
    men_capture_backwards: bool,
    men_take_kings: bool,
    /// From the far row, a man goes on at once as a king.
    crowns_in_passing: bool,
    kings_fly: bool,
    priority: Priority,
}

const INTERNATIONAL: Row = Row {
    name: "international",
    aliases: &[],
    game_type: 20,
    size: 10,
    square_one: SquareOne::BesideTopLeft,
    style: Style::Numbers,
    first_to_move: Colour::White,
    men_capture_backwards: true,
    men_take_kings: true,
    crowns_in_passing: false,
    kings_fly: true,
    priority: Priority::MostPieces,
};

/// In the order of [`RuleSet::ALL`]. Each row says how it differs from the first.
#[rustfmt::skip]
const TABLE: [Row; 9] = [
    INTERNATIONAL,
    Row { name: "english", game_type: 21, size: 8, aliases: &[("american", None), ("checkers", None)], first_to_move: Colour::Black,
        men_capture_backwards: false, kings_fly: false, priority: Priority::Free, ..INTERNATIONAL },
    Row { name: "russian", game_type: 25, size: 8, style: Style::LettersWithColons,
        crowns_in_passing: true, priority: Priority::Free, ..INTERNATIONAL },
    Row { name: "brazilian", game_type: 26, size: 8, style: Style::Letters, ..INTERNATIONAL },
    Row { name: "canadian", game_type: 27, size: 12, ..INTERNATIONAL },
    Row { name: "pool", game_type: 23, size: 8, first_to_move: Colour::Black, priority: Priority::Free, ..INTERNATIONAL },
    Row { name: "italian", game_type: 22, size: 8, square_one: SquareOne::TopLeft,
        men_capture_backwards: false, men_take_kings: false, kings_fly: false, priority: Priority::Italian, ..INTERNATIONAL },
    Row { name: "spanish", game_type: 24, size: 8, aliases: &[("portuguese", Some(28))], square_one: SquareOne::BottomRight,
        men_capture_backwards: false, priority: Priority::MostPiecesThenKings, ..INTERNATIONAL },
    Row { name: "czech", game_type: 29, size: 8, style: Style::Letters,
        men_capture_backwards: false, priority: Priority::KingFirst, ..INTERNATIONAL },
];

/// Games that are known but not played here: name, `GameType`, and what sets them apart.
pub(in crate::draughts) const UNSUPPORTED: [(&str, usize, &str); 3] = [
    ("Thai", 31, "its victims leave the board in mid-move"),
    ("Frisian", 40, "it also captures along ranks and files"),
    ("Turkish", 30, "it is played along ranks and files"),
];

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[
        Self::International,
        Self::English,
        Self::Russian,
        Self::Brazilian,
        Self::Canadian,
        Self::Pool,
        Self::Italian,
        Self::Spanish,
        Self::Czech,
    ];

    pub(in crate::draughts) fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub(in crate::draughts) fn with_game_type(number: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|set| {
            let Row { game_type, aliases, .. } = set.row();
            *game_type == number || aliases.iter().any(|alias| alias.1 == Some(number))
        })
    }

    /// The names to choose from, for the end of a message that asks for one.
    pub fn choices() -> String {
        format!("the choices are {}", Self::ALL.iter().format(", "))
    }

    pub(in crate::draughts) fn refusal(name: &str, difference: &str) -> String {
        format!("{name} draughts is not supported, as {difference}; {}", Self::choices())
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for RuleSet {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let known = Self::ALL.iter().find(|set| {
            let aliases = set.row().aliases.iter().map(|alias| alias.0);
            aliases.chain([set.name()]).any(|known| known.eq_ignore_ascii_case(name))
        });
        known.copied().ok_or_else(|| {
            InputError::new(
                match UNSUPPORTED.iter().find(|game| game.0.eq_ignore_ascii_case(name)) {
                    Some((name, _, difference)) => Self::refusal(name, difference),
                    None => format!("{} is not a rule set; {}", quoted(name), Self::choices()),
                },
            )
        })
    }
}

/// A rule set on a board. `Rules::from(set)` has the set's usual board.
///
/// Square `a1` is White's near left corner. It displays as `english rules`, or as
/// `english rules on 12x12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    set: RuleSet,
    size: usize,
    /// Pool as it is played outside America: written in letters, and with White first.
    is_unified_pool: bool,
    first_to_move: Colour,
    /// Letters are read from the right, as a site has them that draws every board with a1 dark.
    pub(in crate::draughts) has_mirrored_letters: bool,
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        Self {
            set,
            size: set.row().size,
            is_unified_pool: false,
            has_mirrored_letters: false,
            first_to_move: set.row().first_to_move,
        }
    }
}

impl Rules {
    /// No board has fewer rows than this.
    const SMALLEST_SIZE: usize = 8;
    /// No board has more rows than this.
    const LARGEST_SIZE: usize = 52;
    /// No federation plays on a larger board.
    pub(crate) const LARGEST_REAL: usize = 12;

    /// `set` on a board of `size` rows and columns.
    ///
    /// # Errors
    /// [`SetupError::OutOfRange`] below 8 or above 52, and
    /// [`SetupError::OddSize`].
    pub fn with_size(set: RuleSet, size: usize) -> Result<Self, SetupError> {
        SetupError::check_range(size, &(Self::SMALLEST_SIZE..=Self::LARGEST_SIZE))?;
        if !size.is_multiple_of(2) {
            return Err(SetupError::OddSize(size));
        }
        Ok(Self { size, ..set.into() })
    }

    /// The kind of draughts.
    pub fn set(self) -> RuleSet {
        self.set
    }

    /// The number of rows, and of columns.
    pub fn size(self) -> usize {
        self.size
    }

    /// These rules as a `GameType` tag in letters means them. That changes only pool.
    pub(in crate::draughts) fn in_letters(self) -> Self {
        match self.set {
            RuleSet::Pool => Self { is_unified_pool: true, ..self.begun_by(Colour::White) },
            _ => self,
        }
    }

    /// These rules with another side to open the game.
    pub(in crate::draughts) fn begun_by(self, first_to_move: Colour) -> Self {
        Self { first_to_move, ..self }
    }

    pub(in crate::draughts) fn style(self) -> Style {
        if self.is_unified_pool { Style::Letters } else { self.set.row().style }
    }

    pub(crate) fn first_to_move(self) -> Colour {
        self.first_to_move
    }

    pub(in crate::draughts) fn kings_fly(self) -> bool {
        self.set.row().kings_fly
    }

    pub(in crate::draughts) fn men_capture_backwards(self) -> bool {
        self.set.row().men_capture_backwards
    }

    pub(in crate::draughts) fn men_take_kings(self) -> bool {
        self.set.row().men_take_kings
    }

    pub(in crate::draughts) fn crowns_in_passing(self) -> bool {
        self.set.row().crowns_in_passing
    }

    pub(in crate::draughts) fn priority(self) -> Priority {
        self.set.row().priority
    }

    /// Whether only a longest capture is legal.
    pub(crate) fn demands_most_pieces(self) -> bool {
        !matches!(self.priority(), Priority::Free | Priority::KingFirst)
    }

    /// Whether `square` is on the row where men of `colour` are crowned.
    pub(in crate::draughts) fn crowns(self, colour: Colour, square: Square) -> bool {
        self.advance(colour, square) == self.size - 1
    }

    /// How many rows `square` is from the edge where `colour` starts.
    pub(in crate::draughts) fn advance(self, colour: Colour, square: Square) -> usize {
        if colour == Colour::White {
            square.row()
        } else {
            (self.size - 1).wrapping_sub(square.row())
        }
    }

    /// The value of a `GameType` tag that is read as these rules.
    pub(in crate::draughts) fn game_type(self) -> String {
        let (number, size) = (self.set.row().game_type, self.size);
        if self == self.set.into() {
            return number.to_string();
        }
        let is_white_first = self.first_to_move() == Colour::White;
        let square_one = self.set.row().square_one;
        // The digit is the first square's corner, as the side that begins sees it.
        let notation = match self.has_numbers() {
            true if is_white_first == (square_one == SquareOne::BottomRight) => "N1",
            true => "N2",
            false if is_white_first => "A0",
            false => "A3",
        };
        let first = if is_white_first { 'W' } else { 'B' };
        let is_inverted = u8::from(square_one != SquareOne::BesideTopLeft);
        format!("{number},{first},{size},{size},{notation},{is_inverted}")
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules", self.set)?;
        if self.size != self.set.row().size {
            write!(f, " on {0}x{0}", self.size)?;
        }
        Ok(())
    }
}
