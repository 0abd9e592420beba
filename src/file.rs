//! Files as users have them: in any encoding, and holding any kind of puzzle.

use std::fmt;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use crate::draughts::{Pdn, holds_positions};
use crate::input::{
    InputError, Kind, Layout, PUZZLE_MEBIBYTES, check_size, decode, read_bytes, read_head,
};

/// The encoding of a text, by default UTF-8. A byte order mark overrides it.
///
/// ```
/// use checkers_sat::{Charset, Content};
///
/// let latin1 = Charset::named("latin1").expect("a known label");
/// let text = latin1.read(&b"[White \"Andr\xe9\"] 1. 32-28 *"[..])?;
/// assert!(text.contains("André") && Content::of(&text) == Some(Content::Draughts));
/// # Ok::<(), checkers_sat::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static Encoding);

impl Default for Charset {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Charset {
    /// By a label of the WHATWG's Encoding Standard, such as `windows-1251` or `utf-16le`.
    pub fn named(label: &str) -> Option<Self> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// The text of `bytes`, with U+FFFD for what is not in this encoding.
    pub fn decode(self, bytes: &[u8]) -> String {
        self.0.decode(bytes).0.into_owned()
    }

    /// Reads a puzzle of up to 16 MiB, or up to 640 MiB that begin as draughts games do.
    ///
    /// # Errors
    /// If it cannot be read, is larger, or holds a NUL, which no format here has.
    pub fn read(self, mut reader: impl Read) -> Result<String, InputError> {
        let head = read_head(&mut reader, PUZZLE_MEBIBYTES)?;
        match check_size(head.len() as u64, PUZZLE_MEBIBYTES) {
            Err(_) if holds_positions(&self.decode(&head)) => {
                self.read_up_to(head.chain(reader), Pdn::MEBIBYTES)
            }
            checked => checked.and_then(|()| decode(&head, self.0)),
        }
    }

    /// The same with a limit of your own.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn read_up_to(self, reader: impl Read, mebibytes: u64) -> Result<String, InputError> {
        decode(&read_bytes(reader, mebibytes)?, self.0)
    }
}

/// What a text is meant to hold, even if it is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// A [jump-all board](crate::jump_all::Board).
    Board,
    /// [Two snapshots](crate::reconstruct::Puzzle) of a game.
    Game,
    /// [Games or positions](Pdn) in PDN or FEN.
    Draughts,
}

impl Content {
    /// What `text` looks like, if anything.
    pub fn of(text: &str) -> Option<Self> {
        if holds_positions(text) {
            return Some(Self::Draughts);
        }
        Some(match Layout::of(text).ok()?.kind()? {
            Kind::Board => Self::Board,
            Kind::Game => Self::Game,
        })
    }
}
