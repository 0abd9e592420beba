//! What users have saved with a release must open in every later one: files, models and JSON.
//!
//! An entry of `saved/commands.txt` is `$ command`, its standard output, and `[exit N]`. JSON
//! objects may gain fields.
#![cfg(unix)]

use serde_json::Value;

use crate::data;
use crate::support::{PROGRAM, Scratch};

fn is_kept(released: &str, printed: &str) -> bool {
    match (serde_json::from_str(released), serde_json::from_str(printed)) {
        (Ok(old @ Value::Object(_)), Ok(new)) => has_every_field(&old, &new),
        _ => released == printed,
    }
}

fn has_every_field(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_every_field(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| has_every_field(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn stored_data_is_read_and_written_as_it_was_released() {
    let scratch = Scratch::new();
    let link = r#"mkdir bin && ln -s "$0" bin && ln -s "$1"* ."#;
    scratch.run_other("sh", &["-c", link, PROGRAM, &data::path("")]).answer();
    let transcript = data::text(data::path("saved/commands.txt"));
    let entries: Vec<&str> = transcript.split("\n$ ").skip(1).collect();
    assert!(entries.len() >= 60);
    for entry in entries {
        let (command, released) = entry.split_once('\n').unwrap();
        let script = format!("PATH=\"$PWD/bin:$PATH\"; {command}; echo \"[exit $?]\"");
        let run = scratch.run_other("sh", &["-c", &script]);
        let (released, printed) = (released.lines(), run.stdout.lines());
        assert!(
            released.clone().count() == printed.clone().count()
                && released.zip(printed).all(|(old, new)| is_kept(old, new)),
            "`{command}` printed\n{}{}",
            run.stdout,
            run.stderr
        );
    }
}
