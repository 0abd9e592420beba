//! The value of `--position` and `--game`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::cli::text::counted;

/// Numbers and ranges, such as `1-30,42` or `50-`.
#[derive(Clone)]
pub(crate) struct Selection(Vec<RangeInclusive<usize>>);

const OPEN: usize = usize::MAX;

impl Selection {
    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// How many it takes of so many `available`, each of which is called a `noun`.
    pub fn count(&self, available: usize, noun: &str) -> Result<usize, String> {
        let ends = self.0.iter().flat_map(|range| [*range.start(), *range.end()]);
        match ends.filter(|&end| end != OPEN).max().filter(|&last| last > available) {
            Some(last) => Err(format!(
                "--{noun} {last} is asked for, but it has {}",
                counted(available, noun)
            )),
            None => Ok((1..=available).filter(|&number| self.contains(number)).count()),
        }
    }
}

impl Default for Selection {
    fn default() -> Self {
        Self(vec![1..=OPEN])
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let number = |text: &str| text.trim().parse().ok().filter(|it| (1..OPEN).contains(it));
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let last = if last.trim().is_empty() { OPEN } else { number(last)? };
            Some(number(first)?..=last).filter(|range| !range.is_empty())
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("expected numbers from 1 and rising ranges, such as 7 or 1-30,42")
    }
}
