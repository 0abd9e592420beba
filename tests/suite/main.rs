//! Tests of the library and the program, from outside. They form one binary, to link once.
//!
//! Those marked `#[ignore]` need other programs, which `.ci/run` installs.

mod board;
mod data;
mod documented_commands;
mod draughts;
mod game;
mod generators;
mod interop;
mod links;
mod presentation;
mod reading;
mod stored;
mod support;
mod verify;
