//! A formula for people: its clauses one by one, as implications over names.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;

use crate::geometry::Square;
use crate::sat::Formula;
use crate::text::counted;

/// One clause of a [`Formula`]. It displays as an implication, such as `a ∧ b → c ∨ d`.
#[derive(Clone, Copy, Debug)]
pub struct Clause<'a> {
    formula: &'a Formula,
    index: usize,
}

impl Formula {
    /// The clauses, in the order of the DIMACS file.
    pub fn each_clause(&self) -> impl ExactSizeIterator<Item = Clause<'_>> {
        (0..self.clauses()).map(|index| Clause { formula: self, index })
    }

    /// The name of the variable with this DIMACS number, such as `pos[2][d4]`.
    pub fn variable_name(&self, number: usize) -> Option<Cow<'_, str>> {
        (1..=self.variables()).contains(&number).then(|| self.notes.name_of(number - 1))
    }
}

impl Clause<'_> {
    /// The literals as in DIMACS: a variable's number, negative if it is negated.
    pub fn literals(&self) -> impl Iterator<Item = isize> {
        self.formula.cnf.clause(self.index).iter().map(|lit| lit.to_dimacs())
    }

    /// The heading under which the manual explains the clause.
    pub fn family(&self) -> &'static str {
        self.formula.notes.origin_of(self.index).family
    }

    /// The square that the clause is about, if there is just one.
    pub fn square(&self) -> Option<Square> {
        self.formula.notes.origin_of(self.index).square
    }
}

impl fmt::Display for Clause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |number| self.formula.variable_name(number).unwrap_or_default();
        f.write_str(&implication(&self.literals().collect_vec(), name))
    }
}

pub(crate) fn implication<'a>(literals: &[isize], name: impl Fn(usize) -> Cow<'a, str>) -> String {
    let names = |sign: isize| {
        let literals = literals.iter().filter(|literal| literal.signum() == sign);
        literals.map(|literal| name(literal.unsigned_abs())).collect_vec()
    };
    match (&names(-1)[..], &names(1)[..]) {
        ([], []) => "the empty clause".to_owned(),
        ([], conclusions) => conclusions.join(" ∨ "),
        ([only], []) => format!("¬{only}"),
        ([premises @ .., last], []) => format!("{} → ¬{last}", premises.join(" ∧ ")),
        (premises, conclusions) => {
            format!("{} → {}", premises.join(" ∧ "), conclusions.join(" ∨ "))
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used = self.each_clause().flat_map(|clause| self.cnf.clause(clause.index));
        let variables = used.map(|lit| lit.var()).unique().count();
        writeln!(
            f,
            "{} over {}",
            counted(self.clauses(), "clause"),
            counted(variables, "variable")
        )?;
        let squares = self.each_clause().filter_map(|clause| clause.square()).unique();
        let width = squares.map(|square| square.to_string().len()).max().unwrap_or(0);
        let by_family = self.each_clause().into_group_map_by(Clause::family);
        for (family, clauses) in
            by_family.into_iter().sorted_by_key(|(_, clauses)| clauses[0].index)
        {
            writeln!(f, "\n{family}: {}", counted(clauses.len(), "clause"))?;
            for clause in clauses {
                let square = clause.square().map_or_else(String::new, |square| square.to_string());
                writeln!(f, "  {square:width$}  {clause}")?;
            }
        }
        Ok(())
    }
}
