//! Reconstruction.

mod command;
mod generator;
mod library;
mod oracle;
mod properties;
#[cfg(unix)]
mod stress;
mod test_set;
mod tunnels;
