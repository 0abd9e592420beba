//! What every search for a best answer shares: the best so far, the bound, and threads.

mod audit;
mod backend;
mod bounds;
mod longest;
mod record;
mod run;
mod standing;

pub(crate) use audit::{audit, audit_denial, watch};
pub use backend::Backend;
pub(crate) use bounds::{Bound, Bounds};
pub use longest::Longest;
pub(crate) use record::{Best, Record, Referee};
pub use run::Progress;
pub(crate) use run::{Task, cross_check};
pub use standing::Standing;
