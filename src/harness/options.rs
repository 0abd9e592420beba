//! What a stress test is asked to do.

use std::time::Duration;

/// Something that a program can be tested on, with the defaults that suit it.
pub trait Task {
    const RUNS: usize = 1000;
    const TIME_LIMIT: Duration = Duration::from_secs(2);
}

/// How to test a program. Start from [`Self::new`] or the default, and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options<T> {
    /// What the program is to do.
    pub task: T,
    /// How many inputs to try.
    pub runs: usize,
    /// The same seed gives every program the same inputs, within one release.
    pub seed: u64,
    /// The largest board to try, if not the contest's largest. Real draughts has its own size.
    pub max_size: Option<usize>,
    /// The wall-clock time that the program has for one input.
    pub time_limit: Duration,
    /// Whether to try every input, and not to stop at the first failure.
    pub keep_going: bool,
}

impl<T: Task> Options<T> {
    /// A thousand inputs, with two seconds for each. Reconstruction has 70 puzzles, and an encoder
    /// has 200 boards with ten seconds for each.
    pub fn new(task: T) -> Self {
        let (runs, time_limit) = (T::RUNS, T::TIME_LIMIT);
        Self { task, runs, seed: 0, max_size: None, time_limit, keep_going: false }
    }
}

impl<T: Task + Default> Default for Options<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}
