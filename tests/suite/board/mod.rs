//! Jump-all on contest boards.

mod clauses;
mod command;
#[cfg(unix)]
mod encoder;
mod longest;
pub mod oracle;
pub mod properties;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod test_set;
