//! Where a program's preamble may end. Only comments, literals and directives must be told apart exactly: clang
//! refuses a preamble that ends inside a declaration.

/// How much code lies between two bounds in a source that includes nothing.
const STRIDE: usize = 2048;
const MOST_BOUNDS: usize = 32;

/// No preamble holds a kernel, or a word that puts the program's name into a constant.
const STOP_WORDS: [&[u8]; 4] = [b"__global__", b"__builtin_FILE", b"__builtin_source_location", b"__PRETTY_FUNCTION__"];

/// A logical line that is not blank.
pub struct Line<'a> {
    /// With its indentation, comments and end.
    pub text: &'a [u8],
    pub start: usize,
    pub tokens: Vec<&'a [u8]>,
    /// Whether it starts outside all conditions and declarations.
    pub is_outermost: bool,
    /// Whether a preamble may end after it.
    pub is_bound: bool,
}

/// The lines up to the last bound. Bounds follow each leading `#include`, with only directives and simple declarations
/// between. In a source that starts with code, they follow declarations.
pub fn find(source: &[u8], has_included: bool) -> Vec<Line<'_>> {
    let mut scanner = Scanner { source, at: if source.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 } };
    let (mut bounds, mut lines) = (Vec::new(), Vec::new());
    let (mut has_included, mut has_code, mut wants_bound) = (has_included, false, false);
    let (mut conditions, mut brackets, mut last) = (0, 0, &b";"[..]);
    while bounds.len() < MOST_BOUNDS {
        let (start, is_outermost) = (scanner.at, conditions == 0 && brackets == 0 && matches!(last, b";" | b"}"));
        let Some(line) = scanner.line() else { break };
        match line[..] {
            [b"#", b"if" | b"ifdef" | b"ifndef", ..] => conditions += 1,
            [b"#", b"endif", ..] => conditions -= 1,
            [b"#", b"include", ..] if has_code => break,
            [b"#", b"include", ..] => (has_included, wants_bound) = (true, true),
            [b"#", b"pragma", b"once"] => break,
            [b"#", b"define" | b"undef" | b"else" | b"elif" | b"pragma" | b"error", ..] | [] => {}
            [b"#", ..] => break,
            [.., end] => {
                let count =
                    |set: &[u8]| line.iter().filter(|token| token.len() == 1 && set.contains(&token[0])).count();
                has_code |= count(b"{(=") > 0;
                brackets += count(b"{(") as isize - count(b"})") as isize;
                last = end;
            }
        }
        if (has_code && has_included) || line.iter().any(|token| STOP_WORDS.iter().any(|word| token.starts_with(word)))
        {
            break;
        }
        wants_bound |= has_code && scanner.at >= bounds.last().unwrap_or(&0) + STRIDE;
        if line.is_empty() {
            continue;
        }
        let is_bound = wants_bound && conditions == 0 && brackets == 0 && matches!(last, b";" | b"}");
        if is_bound {
            bounds.push(scanner.at);
            wants_bound = false;
        }
        lines.push(Line { text: &source[start..scanner.at], start, tokens: line, is_outermost, is_bound });
    }
    lines.truncate(lines.iter().rposition(|line| line.is_bound).map_or(0, |last| last + 1));
    lines
}

struct Scanner<'a> {
    source: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    /// The tokens of the next logical line. `None` at the end, and at anything unusual.
    fn line(&mut self) -> Option<Vec<&'a [u8]>> {
        let mut tokens = Vec::new();
        loop {
            let rest = &self.source[self.at..];
            let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            let (length, is_token) = match rest {
                [b'\n', ..] => {
                    self.at += 1;
                    return Some(tokens);
                }
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => (1, false),
                // A backslash straight after a token might join it to the next.
                [b'\\', b'\n', ..] | [b'\\', b'\r', b'\n', ..] if self.is_beside_blank(rest) => {
                    (line_length(rest)? + 1, false)
                }
                [b'/', b'/', ..] => (without_splice(&rest[..line_length(rest)?])?.len(), false),
                [b'/', b'*', inner @ ..] => {
                    let comment = &inner[..inner.windows(2).position(|pair| pair == b"*/")?];
                    comment.windows(2).all(|pair| pair != b"*\\").then_some((comment.len() + 4, false))?
                }
                [b'"', ..] if self.source[..self.at].ends_with(b"R") => return None,
                [b'"' | b'\'', ..] => (literal_length(rest)?, true),
                [] | [b'\\' | b'\r' | 0 | 0x1a, ..] | [b'?', b'?', ..] | [b'%', b':', ..] => return None,
                _ => (rest.iter().take_while(|byte| is_word(byte)).count().max(1), true),
            };
            tokens.extend(is_token.then(|| &rest[..length]));
            self.at += length;
        }
    }

    /// Whether a line splice has a blank on either side.
    fn is_beside_blank(&self, splice: &[u8]) -> bool {
        let after = line_length(splice).and_then(|length| splice.get(length + 1));
        [self.source[..self.at].last(), after].into_iter().flatten().any(u8::is_ascii_whitespace)
    }
}

fn line_length(text: &[u8]) -> Option<usize> {
    text.iter().position(|&byte| byte == b'\n')
}

fn without_splice(line: &[u8]) -> Option<&[u8]> {
    let text = line.trim_ascii_end();
    (!text.ends_with(b"\\") && !text.ends_with(b"??/") && !text.contains(&b'\r')).then_some(line)
}

fn literal_length(text: &[u8]) -> Option<usize> {
    let line = &text[..line_length(text)?];
    let mut length = 1;
    while *line.get(length)? != line[0] {
        length += if line[length] == b'\\' { 2 } else { 1 };
    }
    Some(length + 1)
}
