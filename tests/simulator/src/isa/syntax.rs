//! Splits one line of assembly into its mnemonic, operands and modifiers.

use super::operand::Operand;

pub struct Syntax<'a> {
    /// The mnemonic's first word: `v`, `s`, `ds`, `global` and so on.
    pub family: &'a str,
    /// The rest of the mnemonic, without the suffix that names its encoding.
    pub name: &'a str,
    pub operands: Vec<&'a str>,
    modifiers: Vec<(&'a str, &'a str)>,
}

impl<'a> Syntax<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut depth = 0;
        let mut words = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ' ' && depth == 0
        });
        let (family, mut name) = words.next()?.split_once('_')?;
        for encoding in ["_dpp", "_sdwa", "_e32", "_e64"] {
            name = name.strip_suffix(encoding).unwrap_or(name);
        }
        let mut operands = Vec::new();
        for word in words.by_ref() {
            operands.push(word.trim_end_matches(','));
            if !word.ends_with(',') {
                break;
            }
        }
        let modifiers = words.map(|word| word.split_once(':').unwrap_or((word, ""))).collect();
        Some(Syntax { family, name, operands, modifiers })
    }

    pub fn operand(&self, index: usize) -> Option<Operand> {
        Operand::parse(self.operands.get(index)?)
    }

    pub fn modifier(&self, name: &str) -> Option<&'a str> {
        self.modifiers.iter().find(|modifier| modifier.0 == name).map(|modifier| modifier.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.modifier(name).is_some()
    }

    /// Fails if a modifier is not `known`, so that none is silently left without effect.
    pub fn allow_only(&self, known: impl Fn(&str) -> bool) -> Option<()> {
        self.modifiers.iter().all(|modifier| known(modifier.0)).then_some(())
    }

    pub fn number_or(&self, name: &str, default: i64) -> Option<i64> {
        self.modifier(name).map_or(Some(default), parse_integer)
    }

    /// The digits of a modifier such as `op_sel:[0,1,0]`; none if it is absent.
    pub fn list(&self, name: &str) -> Vec<u8> {
        self.modifier(name).unwrap_or("").bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
    }

    pub fn bit(&self, name: &str, index: usize) -> Option<bool> {
        self.list(name).get(index).map(|&digit| digit != 0)
    }
}

pub fn parse_integer(text: &str) -> Option<i64> {
    if let Some(magnitude) = text.strip_prefix('-') {
        return parse_integer(magnitude).map(i64::wrapping_neg);
    }
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(|value| value as i64),
        None => text.parse().ok(),
    }
}

/// What stands between the parentheses of `function(...)`.
pub fn call_argument<'a>(text: &'a str, function: &str) -> Option<&'a str> {
    text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')
}
