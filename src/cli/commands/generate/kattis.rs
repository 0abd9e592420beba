//! The files that make a test set a package in Kattis's legacy format, but for the statement, the
//! sample and the solutions.

use std::path::Path;

use checkers_sat::contest::Form;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::text::quoted;

/// Where the tests go.
pub(super) const TESTS: &str = "data/secret";

/// What a setter must write.
pub(super) const STILL_TO_ADD: &str =
    "problem_statement/problem.tex, data/sample/ and submissions/accepted/";

/// The files that start with this must be executable.
pub(super) const SHEBANG: &str = "#!/bin/sh\n";

type Files = Vec<(String, String)>;

/// The path in the package and the text of each setting and validator.
pub(super) fn files(folder: &Path, form: Form) -> Outcome<Files> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return Err(Failure::usage(format_args!(
            "{} cannot name a Kattis package: use only the letters a to z, and digits",
            quoted(&name)
        )));
    }
    // Without this flag, the default validator takes `none` for `None`.
    let compared = || vec![file("problem.yaml", "validator_flags: case_sensitive\n")];
    Ok(match form {
        Form::Game => for_reconstruction(),
        Form::Location => [input_validator("--location"), compared()].concat(),
        Form::Count => [input_validator("--count"), compared()].concat(),
        Form::Usaco => {
            let settings = vec![file("problem.yaml", "validation: custom\n")];
            [input_validator("--usaco"), output_validator("--usaco", "exit 42"), settings].concat()
        }
        _ => return Err(Failure::usage(format_args!("no contest asks for {form}"))),
    })
}

fn for_reconstruction() -> Files {
    const FORM: &str = "--reconstruct";
    let score = r#"sed 's/.*"score":\([0-9]*\).*/\1/' "$message" > "$3/score.txt" && exit 42"#;
    // A failed test scores 0, and the others still count.
    let grading = |flag| format!("on_reject: continue\ngrader_flags: {flag}\nrange: 0 +inf\n");
    let settings = vec![
        file("problem.yaml", "type: scoring\nvalidation: custom score\n"),
        file("data/testdata.yaml", &grading("ignore_sample")),
        file("data/sample/testdata.yaml", &grading("sum")),
        file("data/secret/testdata.yaml", &grading("accept_if_any_accepted")),
    ];
    [input_validator(FORM), output_validator(FORM, score), settings].concat()
}

fn file(path: &str, text: &str) -> (String, String) {
    (path.to_owned(), text.to_owned())
}

/// `form` is the contest's option of `verify`.
fn input_validator(form: &str) -> Files {
    let run = format!("checkers-sat verify --strict {form} && exit 42\nexit 43\n");
    validator("input_validators/strict", &run)
}

fn output_validator(form: &str, on_success: &str) -> Files {
    let run = format!(
        r#"message="$3/judgemessage.txt"
checkers-sat verify {form} --json "$1" > "$message" &&
    {on_success}
grep -Eq '"verdict":"(wrong|malformed_answer)"' "$message" && exit 43
exit 1
"#
    );
    validator("output_validators/replay", &run)
}

/// problemtools takes a folder of scripts for a program only if it has a `build`.
fn validator(folder: &str, run: &str) -> Files {
    let build = "command -v checkers-sat && exit 0\necho 'checkers-sat is not on PATH'\nexit 1\n";
    let codes = "# 42 accepts, 43 rejects, and any other code is the judge's own failure.\n";
    vec![
        (format!("{folder}/build"), format!("{SHEBANG}{build}")),
        (format!("{folder}/run"), format!("{SHEBANG}{codes}{run}")),
    ]
}
