//! `--dimacs`, `--wcnf` and `--proof`, for every command.

use checkers_sat::{Error, Formula, Limit, ProofFormat};

use super::args::SatArgs;
use super::failure::{Failure, Outcome};
use super::io::interrupt::Watch;
use super::io::output::Output;

/// What `--proof` found out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    NotAskedFor,
    Written,
    NothingToRefute,
}

pub(super) fn export(formula: &Formula, args: &SatArgs, limit: &Limit) -> Outcome<Proof> {
    if limit.is_reached() {
        return Err(Error::OutOfTime.into());
    }
    if let Some(path) = &args.wcnf {
        Output(path).write(|file| formula.write_wcnf(file))?;
    }
    match args.dimacs.as_deref().map(Output) {
        // The proof may yet fail, so the new formula waits as a draft.
        Some(output) if args.proof.is_some() && output.exists() => {
            let mut proof = Proof::NotAskedFor;
            output.write_if(|file| {
                formula.write_dimacs(file).map_err(|error| output.failure(&error))?;
                proof = prove(formula, args, limit)?;
                Ok(true)
            })?;
            return Ok(proof);
        }
        Some(output) => output.write(|file| formula.write_dimacs(file))?,
        None => {}
    }
    prove(formula, args, limit)
}

fn prove(formula: &Formula, args: &SatArgs, limit: &Limit) -> Outcome<Proof> {
    let Some(path) = &args.proof else {
        return Ok(Proof::NotAskedFor);
    };
    let is_lrat = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lrat"));
    let format = if is_lrat { ProofFormat::Lrat } else { ProofFormat::Drat };
    let output = Output(path);
    let is_refuted = output.write_if(|file| {
        formula.refute(format, file, &Watch::new(limit).limit).map_err(|error| match error {
            Error::Io(cause) => output.failure(&cause),
            other => Failure::from(other),
        })
    })?;
    Ok(if is_refuted { Proof::Written } else { Proof::NothingToRefute })
}

/// Whether the formula or the proof has taken standard output.
pub(super) fn uses_stdout(args: &SatArgs) -> bool {
    [&args.dimacs, &args.proof].into_iter().flatten().any(|path| Output(path).is_stdout())
}
