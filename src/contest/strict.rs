//! Checking a file against a contest's statement, byte for byte. It shares nothing with the
//! forgiving readers, so nothing that they forgive can slip through.

use std::io::Read;
use std::ops::RangeInclusive;

use super::{Form, Judge};
use crate::Error;
use crate::input::{InputError, Symbols, read_puzzle_bytes};
use crate::jump_all::stress::Contest;

impl Judge {
    /// Checks an input file against the statement of the contest of this [`form`](Self::form), and
    /// returns that. Without one, the first line chooses [`Form::Location`] or [`Form::Game`].
    ///
    /// # Errors
    /// [`Error::Input`] for the first breach.
    pub fn validate(self, input: impl Read) -> Result<Form, Error> {
        let bytes = &read_puzzle_bytes(input)?;
        let usual = if opens_like_a_game(bytes) { Form::Game } else { Form::Location };
        let (form, mut scanner) = (self.form.unwrap_or(usual), Scanner { bytes, at: 0 });
        let promised = match form {
            Form::Location => {
                scanner.board(Symbols::Icpc, &Contest::Location.sizes()).map(|()| "BW")
            }
            Form::Count => scanner.board(Symbols::Icpc, &Contest::Count.sizes()).map(|()| ""),
            Form::Usaco => scanner.board(Symbols::Usaco, &Contest::Usaco.sizes()).map(|()| "Ko"),
            Form::Game => scanner.game().map(|()| ""),
            Form::Longest => return Err(form.is_no_contest()),
        }?;
        if scanner.peek().is_some() {
            return Err(scanner.expected("the end of the file").into());
        }
        let Some(piece) = promised.chars().find(|&piece| !bytes.contains(&(piece as u8))) else {
            return Ok(form);
        };
        let cause = "but this contest promises a piece of each colour";
        Err(InputError::new(format!("there is no `{piece}`, {cause}")).into())
    }
}

/// Whether the first line holds two numbers, however badly it is written.
fn opens_like_a_game(bytes: &[u8]) -> bool {
    let line = bytes.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let words = line.split(u8::is_ascii_whitespace);
    words.filter(|word| word.iter().any(u8::is_ascii_digit)).count() > 1
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    fn board(&mut self, symbols: Symbols, sizes: &RangeInclusive<usize>) -> Result<(), InputError> {
        let size = self.size("the size", sizes)?;
        self.line_feed()?;
        let [red, empty, king, white] =
            ['.', '_', 'B', 'W'].map(|icpc| symbols.written_for(icpc) as u8);
        // USACO's first row always starts with a red square.
        let starts_red = symbols == Symbols::Usaco || self.peek() == Some(red);
        let red_parity = usize::from(!starts_red);
        let (on_red, on_black) = ([red], [empty, king, white]);
        self.rows(size, size, |parity| {
            if parity == red_parity {
                ("a red square", &on_red)
            } else {
                ("a black square", &on_black)
            }
        })
    }

    fn game(&mut self) -> Result<(), InputError> {
        const SIZES: RangeInclusive<usize> = 3..=50;
        let columns = self.size("the number of columns", &SIZES)?;
        self.one_of(b" ", || "a space".to_owned())?;
        let rows = self.size("the number of rows", &SIZES)?;
        self.line_feed()?;
        let allowed = |parity| {
            if parity == 1 { ("a dark square", &b".BW"[..]) } else { ("a light square", &b"."[..]) }
        };
        self.rows(columns, rows, allowed)?;
        // The example has an empty line here, and the statement does not ask for it.
        self.at += usize::from(self.peek() == Some(b'\n'));
        self.rows(columns, rows, allowed)
    }

    /// `allowed` names a square and its symbols, by the parity of its column + row.
    fn rows<'s>(
        &mut self,
        columns: usize,
        rows: usize,
        allowed: impl Fn(usize) -> (&'s str, &'s [u8]),
    ) -> Result<(), InputError> {
        for row in 0..rows {
            for column in 0..columns {
                let (square, symbols) = allowed((column + row) % 2);
                self.one_of(symbols, || {
                    let symbols: Vec<_> =
                        symbols.iter().map(|&symbol| describe(&[symbol])).collect();
                    format!("{square} ({})", symbols.join(", "))
                })?;
            }
            self.line_feed()?;
        }
        Ok(())
    }

    fn size(&mut self, what: &str, range: &RangeInclusive<usize>) -> Result<usize, InputError> {
        let rest = &self.bytes[self.at..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let size = String::from_utf8_lossy(digits).parse().ok().filter(|size| range.contains(size));
        let limits = format!("from {} to {}", range.start(), range.end());
        match (digits, size) {
            ([], _) => Err(self.expected(&format!("{what}, {limits}"))),
            ([b'0', _, ..], _) => Err(self.error(format!("{what} has a leading zero"))),
            (_, None) => Err(self.error(format!("{what} must be {limits} in this contest"))),
            (_, Some(size)) => {
                self.at += digits.len();
                Ok(size)
            }
        }
    }

    fn line_feed(&mut self) -> Result<(), InputError> {
        self.one_of(b"\n", || "a line feed".to_owned())
    }

    fn one_of(&mut self, allowed: &[u8], what: impl FnOnce() -> String) -> Result<(), InputError> {
        if !self.peek().is_some_and(|byte| allowed.contains(&byte)) {
            return Err(self.expected(&what()));
        }
        self.at += 1;
        Ok(())
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    fn expected(&self, what: &str) -> InputError {
        self.error(format!("expected {what}, found {}", describe(&self.bytes[self.at..])))
    }

    /// All that precedes a breach is ASCII, so its bytes count as columns.
    fn error(&self, message: String) -> InputError {
        let is_line_feed = |&byte: &u8| byte == b'\n';
        let lines_so_far = self.bytes[..self.at].split(is_line_feed);
        let before = lines_so_far.clone().next_back().map_or(0, <[u8]>::len);
        let line = self.bytes[self.at - before..].split(is_line_feed).next().unwrap_or_default();
        InputError::new(message).at(
            lines_so_far.count(),
            before + 1,
            &String::from_utf8_lossy(line),
        )
    }
}

/// What `bytes` start with.
fn describe(bytes: &[u8]) -> String {
    let name = match *bytes {
        [] => "the end of the file",
        [b'\n', ..] => "a line feed",
        [b'\r', ..] => "a carriage return",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a byte order mark",
        [byte, ..] if byte.is_ascii_graphic() => return format!("`{}`", char::from(byte)),
        [byte, ..] => return format!("the byte {byte:#04x}"),
    };
    name.to_owned()
}
