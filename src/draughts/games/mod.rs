//! Judging moves and games as they are written, and repairing those that are illegal.

pub(super) mod game;
pub(super) mod repair;
mod replay;
pub(super) mod short_form;
pub(super) mod verify;
pub(super) mod written;
