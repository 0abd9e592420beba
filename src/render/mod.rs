//! Answers for people: as terminal text, and as pictures.
//!
//! ```
//! use checkers_sat::jump_all::{self, Board, Options};
//! use checkers_sat::{Limit, Square, render};
//!
//! let king = Square::at(0, 4)?;
//! let board = Board::new(5, &[king], &["b4".parse()?, "d4".parse()?])?;
//! let solution = jump_all::solve(&board, &Options::default(), &Limit::none())?;
//! assert_eq!(solution.moves()[0].captured(), board.white_pieces());
//!
//! let picture = render::board_svg(&board, solution.moves());
//! assert!(picture.starts_with("<svg") && picture.contains("a5 wins in 2 jumps"));
//! assert!(render::explanation(&board, &solution, false).contains("a5 c3 e5"));
//! # Ok::<(), checkers_sat::Error>(())
//! ```

mod board_picture;
mod canvas;
mod explanation;
mod game_picture;
mod page;
mod position_diagram;
mod position_picture;
mod words;

pub use board_picture::{board_svg, core_svg, longest_svg};
pub use explanation::{contest_explanation, explanation};
pub use game_picture::game_svg;
pub use page::{Card, Layout, Page};
pub use position_diagram::{plain_diagram, position_diagram};
pub use position_picture::{diagram_svg, position_svg};
