//! Working with other programs: solvers, proof checkers, shells and the file system.

mod browser;
mod completions;
mod dialects;
pub mod exports;
mod files;
mod game_picture;
#[cfg(unix)]
mod kattis;
mod lrat;
mod maxsat;
#[cfg(unix)]
mod mock_solvers;
mod page;
#[cfg(unix)]
mod permissions;
mod pupil;
mod real_solvers;
#[cfg(unix)]
pub mod signals;
#[cfg(unix)]
mod streams;
mod webdriver;
