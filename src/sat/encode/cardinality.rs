//! Cardinality and parity constraints. At-most-one is Chen's product encoding (`ModRef` 2010), and
//! a weighted bound is a sequential counter (Sinz, CP 2005).

use itertools::Itertools;

use crate::sat::{Cnf, Term};

/// Up to this many terms, forbidding every pair takes fewer clauses than the product encoding.
const LARGEST_PAIRWISE: usize = 5;

/// That a `number` in unary, such as a [count](Cnf::count), is at least `value`.
pub(crate) fn reaches(number: &[Term], value: usize) -> Term {
    value.checked_sub(1).map_or(Term::True, |less| number.get(less).copied().unwrap_or(Term::False))
}

impl Cnf {
    pub fn exactly_one(&mut self, terms: &[Term]) {
        self.any(terms.iter().copied());
        self.at_most_one(terms);
    }

    pub fn at_most_one(&mut self, terms: &[Term]) {
        self.at_most_one_pairwise_up_to(LARGEST_PAIRWISE, terms);
    }

    /// Forbids every pair of a small group, which needs no helper variable. A group above `largest`
    /// gets Chen's product encoding: lay the terms out in a square, let each imply its row and its
    /// column, and allow one row and one column. About two clauses a term.
    pub fn at_most_one_pairwise_up_to(&mut self, largest: usize, terms: &[Term]) {
        let open = terms.iter().copied().filter(|&term| term != Term::False);
        let open = open.collect_vec();
        if open.len() <= largest {
            for [&first, &second] in open.iter().array_combinations() {
                self.any([!first, !second]);
            }
            return;
        }
        let width = open.len().isqrt();
        let id = self.variable_count() + 1;
        let mut lines = |kind, count| {
            (0..count)
                .map(|at| self.named_if(true, format_args!("{kind}[{id}][{at}]")))
                .collect_vec()
        };
        let (columns, rows) =
            (lines("amo_col", width), lines("amo_row", open.len().div_ceil(width)));
        for (index, &term) in open.iter().enumerate() {
            self.implies([term], [rows[index / width]]);
            self.implies([term], [columns[index % width]]);
        }
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }

    /// How many of `terms` hold, in unary: more than 0, more than 1, and so on. More than `most` is
    /// forbidden. Unlike a [`Totalizer`](crate::sat::Totalizer)'s, these outputs are exact.
    pub fn count(&mut self, terms: &[Term], most: usize) -> Vec<Term> {
        let numbers = terms.iter().filter(|&&term| term != Term::False).map(|&term| vec![term]);
        let count = numbers.tree_reduce(|left, right| self.sum(&left, &right, most));
        self.sum(&count.unwrap_or_default(), &[], most)
    }

    /// The sum of two numbers in unary, which may not exceed `most`.
    pub fn sum(&mut self, left: &[Term], right: &[Term], most: usize) -> Vec<Term> {
        let sum = match (left, right) {
            (only, []) | ([], only) => only.iter().copied().take(most).collect(),
            _ => self.variables(most.min(left.len() + right.len())),
        };
        for (a, b) in
            (0..=left.len()).cartesian_product(0..=right.len()).filter(|(a, b)| a + b <= most + 1)
        {
            self.implies([reaches(left, a), reaches(right, b)], [reaches(&sum, a + b)]);
            self.implies([reaches(&sum, a + b + 1)], [reaches(left, a + 1), reaches(right, b + 1)]);
        }
        sum
    }

    /// The weights of the `terms` that hold come to no more than `most`. It is a sequential counter.
    pub fn at_most_weighing(&mut self, terms: &[(Term, usize)], most: usize) {
        // For each total from 0, that it has been reached.
        let mut reached = vec![Term::True];
        for &(term, weight) in
            terms.iter().filter(|&&(term, weight)| term != Term::False && weight > 0)
        {
            let mut next = vec![Term::True];
            next.extend(self.variables(most.min(reached.len() - 1 + weight)));
            for (total, &was) in reached.iter().enumerate() {
                self.implies([was], [next[total]]);
                self.implies([was, term], next.get(total + weight).copied());
            }
            reached = next;
        }
    }

    /// An even number of `terms` holds. Every odd assignment is forbidden outright, so this is for
    /// a handful of terms.
    pub fn even(&mut self, terms: &[Term]) {
        let open = terms.iter().copied().filter(|&term| term.literal().is_some()).collect_vec();
        let constant = terms.iter().filter(|&&term| term == Term::True).count() as u32;
        for bits in (0..1u32 << open.len()).filter(|bits| (bits.count_ones() + constant) % 2 == 1) {
            let terms = open.iter().enumerate();
            self.any(terms.map(|(bit, &term)| if bits >> bit & 1 == 1 { !term } else { term }));
        }
    }

    /// If all `premises` hold, at most `most` of `terms` do. Every larger subset is forbidden
    /// outright, so this is for a handful of terms.
    pub fn at_most_if(&mut self, premises: &[Term], most: usize, terms: &[Term]) {
        for subset in terms.iter().combinations(most + 1) {
            self.implies(premises.iter().chain(subset).copied(), []);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Limit;
    use crate::sat::{Cnf, Session, Term, Totalizer, Verdict};

    /// Checks, for every assignment of up to nine inputs, that `encode` can be satisfied exactly
    /// when `holds`. The inputs are given once as variables and once as constants.
    fn check_truth_table(encode: impl Fn(&mut Cnf, &[Term]), holds: impl Fn(&[bool]) -> bool) {
        for (size, as_constants) in itertools::iproduct!(1..=9, [false, true]) {
            for bits in 0..1u32 << size {
                let values: Vec<bool> = (0..size).map(|bit| bits >> bit & 1 == 1).collect();
                let mut cnf = Cnf::default();
                let mut inputs = cnf.variables(size);
                for (input, &value) in inputs.iter_mut().zip(&values) {
                    cnf.require(if value { *input } else { !*input });
                    if as_constants {
                        *input = value.into();
                    }
                }
                encode(&mut cnf, &inputs);
                let verdict = Session::new(cnf, None, &Limit::none()).solve().unwrap();
                let satisfiable = matches!(verdict, Verdict::Satisfiable(_));
                assert_eq!(satisfiable, holds(&values), "{values:?}");
            }
        }
    }

    fn count(values: &[bool]) -> usize {
        values.iter().filter(|&&value| value).count()
    }

    #[test]
    fn at_most_one() {
        check_truth_table(Cnf::at_most_one, |values| count(values) <= 1);
    }

    #[test]
    fn exactly_one() {
        check_truth_table(Cnf::exactly_one, |values| count(values) == 1);
    }

    #[test]
    fn at_most_some_under_a_premise() {
        for most in 0..=2 {
            check_truth_table(
                |cnf, terms| cnf.at_most_if(&terms[..1], most, &terms[1..]),
                |values| !values[0] || count(&values[1..]) <= most,
            );
        }
    }

    #[test]
    fn a_totalizer_that_grows_as_its_limit_is_raised() {
        for most in [0, 1, 3, 6] {
            check_truth_table(
                |cnf, terms| {
                    let mut counter = Totalizer::new(terms);
                    counter.exceeds(cnf, most / 2);
                    let too_many = counter.exceeds(cnf, most);
                    cnf.require(!too_many);
                },
                |values| count(values) <= most,
            );
        }
    }

    #[test]
    fn a_count_is_exact_and_bounded() {
        check_truth_table(
            |cnf, terms| {
                let count = cnf.count(terms, 3);
                cnf.any(count.get(1).copied());
            },
            |values| (2..=3).contains(&count(values)),
        );
    }

    #[test]
    fn weights() {
        let weight = |values: &[bool]| (0..values.len()).filter(|&at| values[at]).sum::<usize>();
        check_truth_table(
            |cnf, terms| {
                cnf.at_most_weighing(&terms.iter().copied().zip(0..).collect::<Vec<_>>(), 7);
            },
            |values| weight(values) <= 7,
        );
    }

    #[test]
    fn parity() {
        check_truth_table(Cnf::even, |values| count(values).is_multiple_of(2));
    }

    #[test]
    fn or() {
        check_truth_table(
            |cnf, terms| {
                let any = cnf.or(&terms[1..]);
                cnf.define_or(terms[0], &[any]);
            },
            |values| values[0] == (count(&values[1..]) > 0),
        );
    }
}
