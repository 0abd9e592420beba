//! The formats that are written, and how a file of each is told from any other.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const COMPRESSED: &[&str] = &["gz", "bz2", "xz", "lzma", "lz4", "zst", "zip", "7z", "svgz"];
const OTHER_FORMATS: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "pdf", "eps", "ps", "json",
    "opb", "smt2", "aig", "frat", "grat", "lpr", "pbp",
];
/// So much of a file shows how it begins.
const HEAD: u64 = 4096;

pub(crate) struct Format {
    /// The option that writes it.
    pub option: &'static str,
    pub name: &'static str,
    /// The usual ones, the most usual first.
    pub extensions: &'static [&'static str],
    /// Whether a text begins as our own output does.
    begins: fn(&str) -> bool,
}

impl Format {
    pub const HTML: Self = Self {
        option: "--html",
        name: "HTML",
        extensions: &["html", "htm"],
        begins: |text| text.starts_with("<!DOCTYPE html>"),
    };
    pub const SVG: Self = Self {
        option: "--svg",
        name: "SVG",
        extensions: &["svg"],
        begins: |text| text.starts_with("<svg "),
    };
    pub const DIMACS: Self = Self {
        option: "--dimacs",
        name: "DIMACS",
        extensions: &["cnf", "dimacs"],
        begins: |text| text.starts_with("c description: ") && !(Self::WCNF.begins)(text),
    };
    pub const WCNF: Self = Self {
        option: "--wcnf",
        name: "WCNF",
        extensions: &["wcnf"],
        begins: |text| text.starts_with("c description: the least cost "),
    };
    pub const PROOF: Self = Self {
        option: "--proof",
        name: "DRAT",
        extensions: &["drat", "drup", "lrat"],
        begins: is_proof,
    };
    const ALL: [Self; 5] = [Self::HTML, Self::SVG, Self::DIMACS, Self::WCNF, Self::PROOF];

    /// Whether the existing file at `path` is empty, or is of this format by its name or its start.
    pub(super) fn may_replace(&self, path: &Path) -> io::Result<bool> {
        if self.extensions.contains(&&*extension(path)) {
            return Ok(true);
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD).read_to_end(&mut head)?;
        Ok(head.is_empty() || (self.begins)(&String::from_utf8_lossy(&head)))
    }

    /// For a name that promises another format.
    pub(super) fn warning(&self, path: &Path) -> Option<String> {
        let (Self { option, name, .. }, extension) = (self, extension(path));
        let is_among = |extensions: &[&str]| extensions.contains(&&*extension);
        let is_another_options =
            !is_among(self.extensions) && Self::ALL.iter().any(|it| is_among(it.extensions));
        if is_among(COMPRESSED) {
            Some(format!("{option} writes {name} as plain text, not compressed as .{extension}"))
        } else if is_among(OTHER_FORMATS) || is_another_options {
            Some(format!("{option} writes {name}, not {}", extension.to_ascii_uppercase()))
        } else {
            None
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A proof has no header. Each line is numbers, perhaps with a `d`, and ends in 0.
fn is_proof(head: &str) -> bool {
    let is_cut_off = |line: &str| head.len() as u64 == HEAD && !line.ends_with('\n');
    head.bytes().all(|byte| b"0123456789-d \n".contains(&byte))
        && head
            .split_inclusive('\n')
            .all(|line| line == "0\n" || line.ends_with(" 0\n") || is_cut_off(line))
}
