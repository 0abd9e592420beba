//! Judging an answer about captures. Boards and positions differ only in their rules.

use super::claim::{self, Claim, Notation, Place};
use super::{Judge, Score, Verdict};
use crate::text::{counted, listed};
use crate::{Error, Limit, Progress, Standing};

/// A puzzle about captures. An inner `Err` is a move's fault, in words.
pub(super) trait Rules: Notation {
    /// What moves: a king, or any piece.
    const MOVER: &str;
    /// What is said about an answer of several moves.
    const ON_SEVERAL: Option<&str> = None;

    /// What a winner does.
    fn wins(&self) -> String;
    /// The squares of those that take everything.
    fn winners(&self, limit: &Limit) -> Result<Vec<String>, Error>;
    fn longest(&self, limit: &Limit, report: &dyn Fn(Progress)) -> Result<Standing, Error>;
    /// Why a move that is given alone is right.
    fn judge(&self, given: &Self::Move) -> Result<Result<String, String>, Error>;
    /// How many pieces a legal move takes.
    fn captures(&self, given: &Self::Move) -> Result<Result<usize, String>, Error>;
    fn picture(&self, claims: &[Claim<Self::Move>]) -> String;
}

pub(super) fn verdict<R: Rules>(
    judge: Judge,
    rules: &R,
    answer: &str,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Verdict, Error> {
    let claims = judge.parse(answer, |text| claim::read(rules, text, judge.form))?;
    let mut verdict = Verdict::BLANK;
    for claim in &claims {
        for finding in (Checker { report, rules, limit }).findings(claim, &mut verdict.score)? {
            verdict.add(finding);
        }
    }
    let has_several = matches!(&claims[..], [Claim::Moves(moves)] if moves.len() > 1);
    let note = R::ON_SEVERAL.filter(|_| has_several);
    Ok(Verdict { note, svg: judge.draws.then(|| rules.picture(&claims)), ..verdict })
}

/// Why a claim is right, or why it is wrong.
type Finding = Result<String, String>;

struct Checker<'a, R> {
    report: &'a dyn Fn(Progress),
    rules: &'a R,
    limit: &'a Limit,
}

impl<R: Rules> Checker<'_, R> {
    fn findings(
        &self,
        claim: &Claim<R::Move>,
        score: &mut Option<Score>,
    ) -> Result<Vec<Finding>, Error> {
        let winners = || self.rules.winners(self.limit);
        let finding = match claim {
            Claim::Moves(moves) => {
                return moves.iter().map(|given| self.rules.judge(given)).collect();
            }
            Claim::Either(meanings) => {
                let first = self.findings(&meanings[0], score)?;
                if first.iter().all(Result::is_ok) {
                    return Ok(first);
                }
                let second = self.findings(&meanings[1], score)?;
                return Ok(if second.iter().all(Result::is_ok) { second } else { first });
            }
            Claim::Location(place) => {
                let winners = winners()?;
                let right = match &winners[..] {
                    [] => Place::None,
                    [only] => Place::One(only.clone()),
                    _ => Place::Multiple,
                };
                let subject = if *place == Place::None {
                    "that nobody wins".to_owned()
                } else {
                    format!("the location {place}")
                };
                self.weighed(&subject, *place == right, &winners)
            }
            Claim::Count(count) => {
                let winners = winners()?;
                self.weighed(&format!("the count {count}"), *count == winners.len(), &winners)
            }
            Claim::Silence(_) if winners()?.is_empty() => {
                self.weighed("an empty list of moves", true, &[])
            }
            Claim::Silence(error) => return Err(error.clone().into()),
            Claim::Longest(length, given) => self.longest(*length, given.as_ref(), score)?,
        };
        Ok(vec![finding])
    }

    fn weighed(&self, subject: &str, is_right: bool, winners: &[String]) -> Finding {
        let who = match winners {
            [] => format!("no {}", R::MOVER),
            [only] => format!("only the {} on {only}", R::MOVER),
            _ => format!("each of {}, on {},", counted(winners.len(), R::MOVER), listed(winners)),
        };
        let sentence = |word| format!("{subject} is {word}: {who} {}", self.rules.wins());
        if is_right { Ok(sentence("right")) } else { Err(sentence("wrong")) }
    }

    fn longest(
        &self,
        length: usize,
        given: Option<&R::Move>,
        score: &mut Option<Score>,
    ) -> Result<Finding, Error> {
        match given.map(|given| self.rules.captures(given)).transpose()? {
            Some(Err(fault)) => return Ok(Err(fault)),
            Some(Ok(taken)) if taken != length => {
                return Ok(Err(format!(
                    "the count is {length}, but the move takes {}",
                    counted(taken, "piece")
                )));
            }
            None if length > 0 => {
                return Ok(Err(format!("the count is {length}, but no move is given")));
            }
            _ => {}
        }
        let found = self.rules.longest(self.limit, self.report)?;
        let (best_known, upper_bound) = (found.length.max(length), found.bound);
        *score = Some(Score { length, best_and_bound: Some((best_known, upper_bound)) });
        let captures = counted(length, "capture");
        // Short of a proof, `longest` itself prints what it has reached, so that is no fault.
        let is_beaten = length < best_known && (best_known == upper_bound || length == 0);
        Ok(if is_beaten {
            Err(format!("{captures}, but a move takes {best_known}"))
        } else if length == upper_bound {
            Ok(format!("{captures}, optimal"))
        } else {
            Ok(format!(
                "{captures}, legal but not proved optimal: the best known is {best_known}, and the bound {upper_bound}"
            ))
        })
    }
}
