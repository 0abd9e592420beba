//! The status line of `solve`, which the working threads write to.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use checkers_sat::draughts::Activity;

use crate::cli::io::console::StatusLine;

const BETWEEN_UPDATES: Duration = Duration::from_millis(200);

/// It is shown only while an answer is waited for, so that it never runs into one.
#[derive(Default)]
pub(super) struct WaitingLine(Mutex<Option<Wait>>);

struct Wait {
    line: StatusLine,
    what: String,
    last_update: Instant,
}

impl WaitingLine {
    fn lock(&self) -> MutexGuard<'_, Option<Wait>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first `count` of the `answers`, each waited for under its number.
    pub fn waiting<T>(
        &self,
        noun: &str,
        count: usize,
        mut answers: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        (1..=count).map_while(move |number| {
            let (line, what) = (StatusLine::new(), format!("{noun} {number} of {count}"));
            line.show(&what);
            *self.lock() = Some(Wait { line, what, last_update: Instant::now() });
            let answer = answers.next();
            *self.lock() = None;
            answer
        })
    }

    pub fn show(&self, activity: Activity) {
        if let Some(wait) = &mut *self.lock()
            && wait.last_update.elapsed() >= BETWEEN_UPDATES
        {
            wait.last_update = Instant::now();
            wait.line.show(&format!("{}: {activity}", wait.what));
        }
    }
}
