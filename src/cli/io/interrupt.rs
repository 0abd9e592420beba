//! Ctrl-C, turned into a limit so that a command can tidy up and print what it has.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Once};

use checkers_sat::Limit;

use super::console;
use super::pressed::PRESSED;
pub(crate) use super::pressed::was_pressed;
use crate::cli::failure::Status;

static WATCHERS: AtomicUsize = AtomicUsize::new(0);

/// While this lives, Ctrl-C and a termination signal reach its limit. At other times there is
/// nothing to save or tidy up, and they end the program at once.
pub(crate) struct Watch {
    pub limit: Limit,
}

impl Watch {
    pub fn new(limit: &Limit) -> Self {
        static HANDLER: Once = Once::new();
        WATCHERS.fetch_add(1, SeqCst);
        HANDLER.call_once(|| {
            if let Err(error) = set_handler(interrupt) {
                console::remark(format_args!("note: Ctrl-C will end the program at once: {error}"));
            }
        });
        Self { limit: limit.clone().or_when(Arc::clone(&PRESSED)) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHERS.fetch_sub(1, SeqCst);
    }
}

fn interrupt() {
    PRESSED.store(true, SeqCst);
    if WATCHERS.load(SeqCst) == 0 {
        std::process::exit(Status::OutOfTime.code().into());
    }
}

#[cfg(not(unix))]
use ctrlc::set_handler;

/// `nohup`, and a shell that starts a background job, rely on an ignored signal staying so. Safe Rust
/// can learn which those are only from a file of Linux, so elsewhere a hang-up is left alone.
#[cfg(unix)]
fn set_handler(handler: fn()) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heeded =
        |&signal: &i32| ignored.map_or(signal != SIGHUP, |mask| mask >> (signal - 1) & 1 == 0);
    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}
