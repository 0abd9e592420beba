//! Real draughts: the library against a brute force and known answers, the readers, the commands.

mod authors;
mod combinations;
mod command;
mod composing;
mod games;
mod kinds_of_file;
mod known;
mod material;
mod oracle;
mod playing;
mod positions;
mod properties;
mod reaching;
mod reading;
mod solving;
#[cfg(unix)]
mod stress;
mod tactics;
mod views;
pub mod worksheet;
