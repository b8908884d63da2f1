//! The preambles that a source could start from, and what tells each from those of other sources.
//!
//! Generated programs often name their types between two includes. So a preamble may also leave such typedefs out, to
//! be read after it. That is the same program if nothing in the rest of the preamble has met their words.

use std::fmt::Write;

use blake3::{Hash, Hasher};

use super::bounds::Line;

/// See bridge/preamble_names.cpp.
const FIRST_MOVED: &[u8] = b"#pragma redrtc_moved_typedefs";

/// The names in a precompiled text. Each has a blank on both sides.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Names {
    pub all: String,
    /// Those that the parser met after the place of the first moved typedef, and all macros.
    pub after_typedef: String,
}

impl Names {
    pub fn contains(&self, name: &str) -> bool {
        self.all.contains(&format!(" {name} "))
    }
}

#[derive(Clone, Copy)]
pub struct Prefix<'l> {
    source: &'l [u8],
    lines: &'l [Line<'l>],
    pub moves_typedefs: bool,
    pub key: Hash,
}

/// Shortest first. Of two that are as long, the one that more programs can share is last.
pub fn all<'l>(source: &'l [u8], lines: &'l [Line<'l>], configuration: &Hash) -> Vec<Prefix<'l>> {
    let (mut prefixes, mut exact) = (Vec::new(), Hasher::new_keyed(configuration.as_bytes()));
    let (mut loose, mut numbers) = (None::<Hasher>, Numbers::default());
    // In a source that includes nothing, its own code uses the typedefs.
    let has_includes = lines.iter().any(|line| included(line).is_some());
    for (index, line) in lines.iter().enumerate() {
        let is_moved = has_includes && is_movable(line);
        if is_moved {
            loose.get_or_insert_with(|| exact.clone().update(FIRST_MOVED).clone());
        }
        // A message or a macro can show where any other line is, and how it is written.
        let (number, text) = included(line).map_or_else(|| (numbers.of(source, line), line.text), |name| (0, name));
        for hasher in [Some(&mut exact), loose.as_mut().filter(|_| !is_moved)].into_iter().flatten() {
            hasher.update(&number.to_le_bytes()).update(&text.len().to_le_bytes()).update(text);
        }
        for (hasher, moves_typedefs) in [(Some(&exact), false), (loose.as_ref(), true)] {
            let key = hasher.filter(|_| line.is_bound).map(Hasher::finalize);
            prefixes.extend(key.map(|key| Prefix { source, lines: &lines[..=index], moves_typedefs, key }));
        }
    }
    prefixes
}

impl Prefix<'_> {
    /// How many bytes of the source it stands for.
    pub fn length(&self) -> usize {
        self.lines.last().map_or(0, |last| last.start + last.text.len())
    }

    fn moved(&self) -> impl Iterator<Item = &Line<'_>> {
        self.lines.iter().filter(|line| self.moves_typedefs && is_movable(line))
    }

    /// What is precompiled. Its lines keep their numbers.
    pub fn text(&self) -> Vec<u8> {
        let (mut text, mut copied) = (Vec::new(), 0);
        for (index, line) in self.moved().enumerate() {
            text.extend(&self.source[copied..line.start]);
            text.extend(if index == 0 { FIRST_MOVED } else { b"" });
            text.extend(line.text.iter().filter(|&&byte| byte == b'\n'));
            copied = line.start + line.text.len();
        }
        [&text, &self.source[copied..self.length()]].concat()
    }

    /// Whether its typedefs may come after the precompiled text that has these names.
    pub fn fits(&self, names: &Names) -> bool {
        let mut words = self.moved().flat_map(|line| &line.tokens);
        !words.any(|word| names.after_typedef.contains(&format!(" {} ", String::from_utf8_lossy(word))))
    }

    /// What is read before the rest of the source, which is at `path`.
    pub fn moved_lines(&self, path: &str) -> String {
        let (mut text, mut numbers) = (String::new(), Numbers::default());
        for line in self.moved() {
            let escaped: Vec<_> = path.bytes().map(|byte| format!("\\{byte:03o}")).collect();
            let (number, line) = (numbers.of(self.source, line), String::from_utf8_lossy(line.text));
            _ = write!(text, "# {number} \"{}\"\n{line}", escaped.concat());
        }
        text
    }
}

/// Finds the numbers of lines that it is given in order.
#[derive(Default)]
struct Numbers {
    counted: usize,
    ends: usize,
}

impl Numbers {
    fn of(&mut self, source: &[u8], line: &Line) -> usize {
        self.ends += source[self.counted..line.start].iter().filter(|&&byte| byte == b'\n').count();
        self.counted = line.start;
        self.ends + 1
    }
}

/// The header's name with its quotes or brackets, if nothing else follows `#include`.
fn included<'l>(line: &Line<'l>) -> Option<&'l [u8]> {
    match line.tokens[..] {
        [b"#", b"include", name @ [b'"', ..]] => Some(name),
        [b"#", b"include", open @ b"<", .., close @ b">"] => {
            let offset = |token: &[u8]| token.as_ptr().addr() - line.text.as_ptr().addr();
            Some(&line.text[offset(open)..=offset(close)])
        }
        _ => None,
    }
}

/// A typedef of nothing but names, which instantiates no template.
fn is_movable(line: &Line) -> bool {
    let [b"typedef", words @ .., b";"] = &line.tokens[..] else { return false };
    let is_plain = |word: &&[u8]| word[0].is_ascii_alphabetic() || matches!(word[0], b'_' | b'*');
    // `struct S` could declare S.
    let declares = |word: &&[u8]| matches!(*word, b"struct" | b"class" | b"union" | b"enum");
    line.is_outermost && line.text.is_ascii() && words.iter().all(|word| is_plain(word) && !declares(word))
}
