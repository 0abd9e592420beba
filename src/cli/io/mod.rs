//! What goes in and out of the program: files, the terminal, JSON, pages and Ctrl-C.

pub(super) mod console;
pub(super) mod input;
pub(super) mod interrupt;
pub(super) mod json;
pub(super) mod output;
pub(super) mod pressed;
pub(super) mod worksheet;
