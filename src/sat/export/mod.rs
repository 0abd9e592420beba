//! A finished formula for other people and programs: its files, its listing, and its refutations.

mod distinct;
pub(super) mod formula;
pub(super) mod listing;
mod lrat;
mod mus;
pub(super) mod proof;
