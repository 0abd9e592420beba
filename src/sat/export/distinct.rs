//! Finding the clauses that a formula has twice.

use varisat::Lit;

use crate::Limit;
use crate::error::Result;
use crate::random::Random;
use crate::sat::Cnf;
use crate::sat::encode::cnf::CLAUSES_PER_CHECK;

/// About this many clauses are sorted at a time, which takes a millisecond or two.
const CLAUSES_PER_BUCKET: usize = 1 << 16;

/// The first of each set of equal clauses, in ascending order.
pub(super) fn distinct_clauses(cnf: &Cnf, limit: &Limit) -> Result<Vec<usize>> {
    // Sorting short hashes is many times faster than a hash set of millions of clauses.
    let mut buckets = vec![Vec::new(); cnf.clause_count() / CLAUSES_PER_BUCKET + 1];
    for (index, clause) in cnf.clauses_from(0).enumerate() {
        if index.is_multiple_of(CLAUSES_PER_CHECK) {
            limit.check()?;
        }
        let mix = |hash: u64, lit: &Lit| Random::new(hash ^ lit.code() as u64).next();
        let hash = clause.iter().fold(0, mix);
        let bucket = (hash >> 32) as usize % buckets.len();
        buckets[bucket].push((hash as u32, index as u32));
    }
    let mut is_first = vec![true; cnf.clause_count()];
    for mut bucket in buckets {
        limit.check()?;
        bucket.sort_unstable_by_key(|&(hash, index)| u64::from(hash) << 32 | u64::from(index));
        for alike in bucket.chunk_by(|a, b| a.0 == b.0) {
            for (place, &(_, index)) in alike.iter().enumerate().skip(1) {
                let (clause, earlier) = (cnf.clause(index as usize), &alike[..place]);
                is_first[index as usize] =
                    earlier.iter().all(|other| cnf.clause(other.1 as usize) != clause);
            }
        }
    }
    Ok((0..cnf.clause_count()).filter(|&index| is_first[index]).collect())
}
