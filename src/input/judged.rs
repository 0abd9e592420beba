//! Reading a contestant's output as a judge does: the lines do not matter, and nothing is skipped.

use itertools::Itertools;

use super::InputError;

/// How many words a format has on its first line, and on each of the others.
#[derive(Clone, Copy)]
pub(crate) struct WordsPerLine(pub usize, pub usize);

impl WordsPerLine {
    /// Hands `parse` the words of `output`, on the lines where the format has them. What the
    /// forgiving readers skip, such as a comment or a stray byte, is an error here.
    pub fn parse<T>(
        self,
        output: &str,
        parse: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let is_junk = |c: char| c == '#' || !(c.is_ascii_graphic() || c.is_ascii_whitespace());
        for (number, line) in (1..).zip(output.split('\n')) {
            if let Some(before) = line.find(is_junk) {
                let message =
                    "a contest's answer has no comment, and no character but printable ASCII";
                return Err(InputError::new(message).at(number, before + 1, line));
            }
        }
        let mut words = output.split_ascii_whitespace();
        let first = words.by_ref().take(self.0).join(" ");
        let rest = words.chunks(self.1).into_iter().map(|mut line| line.join(" ")).join("\n");
        // A fault is told by the output's own lines.
        parse(&format!("{first}\n{rest}")).or_else(|_| parse(output))
    }
}
