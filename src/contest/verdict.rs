//! What a judge finds.

use std::fmt::Display;

/// The findings on an answer that could be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// One wrong finding makes the answer wrong.
    pub is_right: bool,
    /// Why each part of the answer is right or wrong.
    pub findings: Vec<String>,
    /// What helps to understand them.
    pub note: Option<&'static str>,
    /// What a legal game or longest capture earns.
    pub score: Option<Score>,
    /// A picture, if the judge [draws](super::Judge::draws).
    pub svg: Option<String>,
}

/// How long an answer is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Score {
    /// Its moves, or the pieces that it takes.
    pub length: usize,
    /// The best length known and a proved bound, if the judge has searched.
    pub best_and_bound: Option<(usize, usize)>,
}

impl Verdict {
    pub(super) const BLANK: Self =
        Self { is_right: true, findings: Vec::new(), note: None, score: None, svg: None };

    /// Adds why something is right, or why it is wrong.
    pub(super) fn add(&mut self, finding: Result<impl Display, impl Display>) {
        self.is_right &= finding.is_ok();
        self.findings.push(finding.map_or_else(|fault| fault.to_string(), |it| it.to_string()));
    }
}
