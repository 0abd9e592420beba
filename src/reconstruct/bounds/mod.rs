//! Upper bounds on the length of a game, and the simple proofs that there is none.

mod cone;
mod linear;
mod matching;

pub(super) use cone::{Cones, cone_bound};
pub(super) use linear::flow_bound;
