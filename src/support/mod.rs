//! Small tools that know nothing of checkers or of SAT.

pub(crate) mod flow_network;
pub(crate) mod in_order;
pub(crate) mod process;
pub(crate) mod random;
pub(crate) mod strong_components;
pub(crate) mod text;
pub(crate) mod union_find;
