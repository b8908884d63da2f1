//! PTX modules and statements, as parsed.

use std::fmt;

use super::types::{Space, Type};

/// The sizes of the variables that a `.texref` and a `.surfref` become. The driver tells the two kinds by them.
pub const TEXTURE_REFERENCE_BYTES: u64 = 1283;
pub const SURFACE_REFERENCE_BYTES: u64 = 1289;

/// What stands at the top of a module.
pub struct Item<'t> {
    pub line: u32,
    pub linkage: Linkage,
    pub kind: ItemKind<'t>,
}

pub enum ItemKind<'t> {
    Variable(Declaration<'t>),
    Function(Function<'t>),
    Alias { alias: &'t str, function: &'t str },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Linkage {
    Internal,
    Visible,
    Extern,
    /// Also `.common`.
    Weak,
}

impl<'t> Item<'t> {
    pub fn name(&self) -> &'t str {
        match &self.kind {
            ItemKind::Variable(declaration) => declaration.name,
            ItemKind::Function(function) => function.name,
            ItemKind::Alias { alias, .. } => alias,
        }
    }

    pub fn is_definition(&self) -> bool {
        match &self.kind {
            ItemKind::Variable(_) => self.linkage != Linkage::Extern,
            ItemKind::Function(function) => function.body.is_some(),
            ItemKind::Alias { .. } => true,
        }
    }
}

pub struct Function<'t> {
    pub name: &'t str,
    pub is_kernel: bool,
    pub signature: Signature<'t>,
    /// Such as `.maxntid 16, 16`.
    pub directives: Vec<(&'t str, Vec<u32>)>,
    pub body: Option<Vec<Statement<'t>>>,
}

impl Function<'_> {
    /// What may stand between the parameters and the body.
    pub const DIRECTIVES: [&'static str; 12] = [
        "maxntid",
        "reqntid",
        "maxnreg",
        "minnctapersm",
        "maxnctapersm",
        "reqnctapercluster",
        "explicitcluster",
        "maxclusterrank",
        "noreturn",
        "abi_preserve",
        "abi_preserve_control",
        "pragma",
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature<'t> {
    pub results: Vec<Declaration<'t>>,
    pub parameters: Vec<Declaration<'t>>,
}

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
    /// `.callprototype`, which the label before it names.
    Prototype(Signature<'t>),
    /// `.branchtargets` or `.calltargets`, which the label before it names.
    Targets(Vec<&'t str>),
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
    /// Of an array: the number of elements in all dimensions together, 0 if it is not known.
    pub length: Option<u64>,
    pub managed: bool,
    /// The initial values, each with the number of its scalar, in order. The other scalars are zero.
    pub initialiser: Vec<(u64, Operand<'t>)>,
}

impl Declaration<'_> {
    pub fn element_bytes(&self) -> u64 {
        (self.element.width().div_ceil(8) * self.vector).into()
    }

    pub fn bytes(&self) -> u64 {
        self.length.unwrap_or(1).saturating_mul(self.element_bytes())
    }

    pub fn alignment(&self) -> u32 {
        self.alignment.unwrap_or(1).max(self.element_bytes() as u32)
    }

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
    /// `0xFF00(a)`, one byte of an address in an initialiser.
    Masked(u64, Box<Operand<'t>>),
    /// `{a, b}`, or a list in a call.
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
