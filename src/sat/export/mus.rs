//! A minimal unsatisfiable subset (MUS) of a formula's clauses, by deletion with recursive model
//! rotation (Belov and Marques-Silva, FMCAD 2011).

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use varisat::Lit;

use crate::Limit;
use crate::error::{Error, Result};
use crate::random::Random;
use crate::sat::{Cnf, Formula, Model, Session, Term, Verdict};

/// Minimal sets differ in size, so the search is repeated in this many orders.
const ORDERS: usize = 16;
/// No further order is tried for a set this large: it will not fit a page anyway.
const MOST_WORTH_SHORTENING: usize = 200;
/// Nor once this many clauses have been loaded in all.
const CLAUSE_BUDGET: usize = 100_000;
/// The first clauses that are tried alone. The deciding families come first in every formula.
const FIRST_PREFIX: usize = 64;

impl Formula {
    /// A minimal unsatisfiable subset of the clauses: without any one of them, the rest has a
    /// model. It keeps their names and numbers. `None` if the formula is satisfiable.
    ///
    /// # Errors
    /// [`Error::OutOfTime`] at the limit, and [`Error::WrongAnswer`] as for [`Self::refute`].
    pub fn core(&self, limit: &Limit) -> Result<Option<Self>, Error> {
        let core = self.cnf.core(limit)?;
        self.check_verdict(core.is_some())?;
        Ok(core.map(|core| self.keeping(&core, "a minimal unsatisfiable subset of the clauses")))
    }
}

impl Cnf {
    /// The indices of the clauses of [`Formula::core`], in ascending order.
    pub fn core(&self, limit: &Limit) -> Result<Option<Vec<usize>>> {
        let Some(prefix) = refuted_prefix(self, limit)? else {
            return Ok(None);
        };
        let (mut order, mut random) = ((0..prefix).collect_vec(), Random::new(0));
        let mut smallest = minimal(self, &order, limit)?;
        for _ in 1..ORDERS.min(CLAUSE_BUDGET / prefix.max(1)) {
            if smallest.len() > MOST_WORTH_SHORTENING {
                break;
            }
            random.shuffle(&mut order);
            let other = minimal(self, &order, limit)?;
            smallest = std::cmp::min_by_key(smallest, other, Vec::len);
        }
        Ok(Some(smallest))
    }
}

/// A number of clauses from the start that have no model, found by doubling.
fn refuted_prefix(cnf: &Cnf, limit: &Limit) -> Result<Option<usize>> {
    let mut session = Session::new(cnf.keeping(&[]), None, limit);
    let mut loaded = 0;
    while loaded < cnf.clause_count() {
        let prefix = (2 * loaded).max(FIRST_PREFIX).min(cnf.clause_count());
        let load =
            |part: &mut Cnf| (loaded..prefix).for_each(|index| part.any(terms_of(cnf, index)));
        session.cnf().within(limit, load)?;
        loaded = prefix;
        if session.denies(&[])? {
            return Ok(Some(prefix));
        }
    }
    Ok(None)
}

fn terms_of(cnf: &Cnf, clause: usize) -> impl Iterator<Item = Term> {
    cnf.clause(clause).iter().copied().map(Term::Lit)
}

/// A minimal subset of `clauses`, which have no model, in ascending order. Each clause is switched
/// on by an assumption, and the last in the list are the first to be dropped.
fn minimal(cnf: &Cnf, clauses: &[usize], limit: &Limit) -> Result<Vec<usize>> {
    let mut guarded = cnf.keeping(&[]);
    let switches = guarded.variables(clauses.len());
    guarded.within(limit, |guarded| {
        for (&switch, &clause) in switches.iter().zip(clauses) {
            guarded.implies([switch], terms_of(cnf, clause));
        }
    })?;
    let mut session = Session::new(guarded, None, limit);
    if !session.denies(&switches)? {
        return Err(Error::WrongAnswer("the solver contradicts its own refutation".to_owned()));
    }
    let mut core = session.trimmed(&switches)?;
    let by_switch: HashMap<Term, usize> =
        switches.iter().copied().zip(clauses.iter().copied()).collect();
    let clauses_of = |core: &[Term]| core.iter().map(|switch| by_switch[switch]).collect_vec();
    if core.len() < clauses.len() / 2 {
        // A fresh solver is spared the clauses that are out for good.
        return minimal(cnf, &clauses_of(&core), limit);
    }
    let mut needed = Needed::among(cnf, clauses_of(&core));
    while let Some(candidate) =
        core.iter().rposition(|switch| !needed.known.contains(&by_switch[switch]))
    {
        let mut without = core.clone();
        let clause = by_switch[&without.remove(candidate)];
        match session.solve_assuming(&without)? {
            Verdict::Satisfiable(model) => needed.note(clause, model),
            Verdict::Unsatisfiable => {
                core = session.trimmed(&without)?;
                needed.candidates = clauses_of(&core).into_iter().collect();
            }
        }
    }
    Ok(clauses_of(&core).into_iter().sorted().collect())
}

/// The clauses that are known to be needed, because a model of all the other candidates exists.
struct Needed<'a> {
    cnf: &'a Cnf,
    candidates: HashSet<usize>,
    known: HashSet<usize>,
    clauses_with: HashMap<Lit, Vec<usize>>,
}

impl<'a> Needed<'a> {
    fn among(cnf: &'a Cnf, candidates: Vec<usize>) -> Self {
        let places = candidates
            .iter()
            .flat_map(|&clause| cnf.clause(clause).iter().map(move |&lit| (lit, clause)));
        let clauses_with = places.into_group_map();
        Self {
            cnf,
            candidates: candidates.into_iter().collect(),
            known: HashSet::new(),
            clauses_with,
        }
    }

    /// Notes that `model` breaks only `clause`. Then rotates the model: if flipping a variable of
    /// that clause breaks just one other, that one is needed too, and no solver has to be asked.
    fn note(&mut self, clause: usize, mut model: Model) {
        self.known.insert(clause);
        // Each entry is the flip that broke a clause, and that clause's literals still to be tried.
        let mut path = vec![(None::<Lit>, self.cnf.clause(clause).iter())];
        while let Some((flip, untried)) = path.last_mut() {
            let Some(&lit) = untried.next() else {
                if let Some(flipped) = *flip {
                    model.assign(!flipped);
                }
                path.pop();
                continue;
            };
            model.assign(lit);
            let is_broken = |&&other: &&usize| {
                self.candidates.contains(&other)
                    && !terms_of(self.cnf, other).any(|term| model.holds(term))
            };
            let only_broken = self
                .clauses_with
                .get(&!lit)
                .into_iter()
                .flatten()
                .filter(is_broken)
                .exactly_one()
                .ok();
            match only_broken {
                Some(&other) if self.known.insert(other) => {
                    path.push((Some(lit), self.cnf.clause(other).iter()));
                }
                _ => _ = model.assign(!lit),
            }
        }
    }
}
