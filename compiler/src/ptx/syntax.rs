//! The statements of a PTX function body, as parsed.

use std::fmt;

use super::types::{Space, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement<'t> {
    pub line: u32,
    pub kind: StatementKind<'t>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind<'t> {
    OpenScope,
    CloseScope,
    Label(&'t str),
    Declaration(Declaration<'t>),
    Instruction(Instruction<'t>),
}

/// One declared name; `.reg .b32 a, b;` gives two.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration<'t> {
    pub name: &'t str,
    /// None for a register.
    pub space: Option<Space>,
    pub element: Type,
    /// The width of `.v2` or `.v4`, else 1.
    pub vector: u32,
    pub alignment: Option<u32>,
    /// `%r<4>` declares `%r0` to `%r3`.
    pub numbered: Option<u32>,
    /// The number of elements in all dimensions together, 1 for a scalar.
    pub length: u64,
}

impl Declaration<'_> {
    pub fn declares(&self, name: &str) -> bool {
        match self.numbered {
            None => name == self.name,
            Some(count) => name.strip_prefix(self.name).and_then(|n| n.parse::<u32>().ok()).is_some_and(|n| n < count),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction<'t> {
    pub guard: Option<Operand<'t>>,
    pub opcode: &'t str,
    pub modifiers: Vec<&'t str>,
    pub operands: Vec<Operand<'t>>,
}

impl fmt::Display for Instruction<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.opcode)?;
        self.modifiers.iter().try_for_each(|modifier| write!(formatter, ".{modifier}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand<'t> {
    Constant(Constant),
    Name(&'t str),
    /// `%tid.x`, a vector's element, or a video instruction's `r.b0`.
    Selected(&'t str, &'t str),
    /// `_`, a result that nobody wants.
    Sink,
    /// Arithmetic on something that is not a literal.
    Unary(&'static str, Box<Operand<'t>>),
    Binary(&'static str, Box<Operand<'t>>, Box<Operand<'t>>),
    /// `{a, b}`
    Vector(Vec<Operand<'t>>),
    /// `[a + 4]`
    Address(Box<Operand<'t>>),
    /// `array[2]`
    Element(&'t str, Box<Operand<'t>>),
}

impl Operand<'_> {
    /// Splits the two results of `d|p`.
    pub fn pair(&self) -> (&Self, &Self) {
        match self {
            Operand::Binary("|", first, second) => (first, second),
            _ => (self, &Operand::Sink),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Integer {
        value: i64,
        unsigned: bool,
    },
    /// The exact bits of `0f3f800000`.
    Single(u32),
    Double(f64),
}
