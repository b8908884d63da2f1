//! Lowers PTX statements to generic AMDGPU IR, with one file for each family of instructions.
//!
//! To add an instruction, give it a row in mapping/ptx.toml and handle it in the `lower` function of its family.
//! That function takes the modifiers and operands that it understands from a [`Step`]; any that it leaves make the
//! instruction unsupported.

mod atomic;
mod barrier;
mod bits;
mod carry;
mod compare;
mod control;
mod convert;
mod copy;
mod float;
mod float_bits;
mod integer;
mod matrix;
mod mbarrier;
mod memory;
mod movement;
mod names;
mod operands;
mod special;
mod step;
mod term;
mod video;
mod warp;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

pub use carry::reads_earlier_carry;
pub use control::EXIT;
pub use names::{Names, Placeholder, Register, zeroed_local};
use step::Step;
pub use term::{Ir, Term};

use super::Error;
use super::syntax::{Declaration, Instruction, Statement, StatementKind};
use super::types::Type;
use crate::llvm::{Block, Value};

/// Failure is the reason why an instruction cannot be translated.
type Outcome<T = ()> = Result<T, String>;
type Family = fn(&mut Step) -> Outcome;

/// A row of mapping/ptx.toml.
enum Row {
    /// The families for instructions without and with a floating-point type.
    Supported {
        plain: Family,
        float: Family,
    },
    Refused(&'static str),
}

include!(concat!(env!("OUT_DIR"), "/ptx_table.rs"));

/// A run of statements that is being lowered.
struct Run<'r, 'a> {
    ir: Ir<'a>,
    names: RefCell<&'r mut Names<'a>>,
    /// For each label: the statements that see it, and where it leads.
    labels: HashMap<&'a str, Vec<(Range<usize>, Block<'a>)>>,
    /// The instruction whose source location is given to problems that only show after optimisation.
    origin: Value<'a>,
    /// Whether a product and a sum without rounding modifiers may become one operation.
    may_fuse: bool,
}

/// Writes `statements` at the builder's position, and leaves the builder where they end.
pub fn lower<'a>(
    ir: Ir<'a>,
    names: &mut Names<'a>,
    statements: &'a [Statement<'a>],
    origin: Value<'a>,
    may_fuse: bool,
) -> Result<(), Error> {
    let scopes = enclosing_scopes(statements);
    let mut run = Run { ir, names: RefCell::new(names), labels: HashMap::new(), origin, may_fuse };
    for (statement, scope) in statements.iter().zip(&scopes) {
        if let StatementKind::Label(name) = statement.kind {
            let same_name = run.labels.entry(name).or_default();
            if same_name.iter().any(|(other, _)| other == scope) {
                return Err(Error { line: statement.line, message: format!("the label `{name}` is defined twice") });
            }
            same_name.push((scope.clone(), ir.new_block()));
        }
    }
    statements.iter().enumerate().try_for_each(|(position, statement)| {
        let lasting = scopes[position].end == statements.len();
        run.statement(&statement.kind, position, lasting).map_err(|message| Error { line: statement.line, message })
    })
}

/// The declarations whose scope is still open after the last statement.
pub fn lasting_declarations<'s, 't>(statements: &'s [Statement<'t>]) -> impl Iterator<Item = &'s Declaration<'t>> {
    statements.iter().zip(enclosing_scopes(statements)).filter_map(|(statement, scope)| match &statement.kind {
        StatementKind::Declaration(declaration) if scope.end == statements.len() => Some(declaration),
        _ => None,
    })
}

/// For each statement, the positions of the innermost scope around it, up to its closing brace.
fn enclosing_scopes(statements: &[Statement]) -> Vec<Range<usize>> {
    let whole = 0..statements.len();
    let (mut ranges, mut open, mut owners) = (vec![whole.clone()], vec![0], Vec::new());
    for (position, statement) in statements.iter().enumerate() {
        let innermost = open[open.len() - 1];
        owners.push(innermost);
        let start = match statement.kind {
            StatementKind::OpenScope => position,
            StatementKind::CloseScope => {
                ranges[innermost].end = position;
                open.pop();
                if !open.is_empty() {
                    continue;
                }
                // An earlier run opened the scope that ends, and the one around it.
                0
            }
            _ => continue,
        };
        open.push(ranges.len());
        ranges.push(start..whole.end);
    }
    owners.into_iter().map(|owner| ranges[owner].clone()).collect()
}

impl<'a> Run<'_, 'a> {
    fn statement(&self, statement: &'a StatementKind<'a>, position: usize, lasting: bool) -> Outcome {
        match statement {
            StatementKind::OpenScope => self.names.borrow_mut().open_scope(),
            StatementKind::CloseScope => self.names.borrow_mut().close_scope(),
            StatementKind::Declaration(declaration) => self.names.borrow_mut().declare(declaration, lasting),
            StatementKind::Label(name) => {
                let block = self.label(name, position)?;
                self.ir.jump(block);
                self.ir.move_to(block);
            }
            StatementKind::Instruction(instruction) => {
                self.instruction(instruction, position).map_err(|reason| refusal(instruction, &reason))?;
            }
        }
        Ok(())
    }

    fn label(&self, name: &str, position: usize) -> Outcome<Block<'a>> {
        let visible = self.labels.get(name).into_iter().flatten().filter(|(scope, _)| scope.contains(&position));
        let innermost = visible.min_by_key(|(scope, _)| scope.len());
        innermost.map(|&(_, block)| block).ok_or_else(|| format!("the label `{name}` is not in this asm statement"))
    }

    fn instruction(&self, instruction: &'a Instruction<'a>, position: usize) -> Outcome {
        let hto_float = instruction.modifiers.iter().any(|name| Type::named(name).is_some_and(Type::is_float));
        let family = match instruction_row(instruction.opcode).ok_or("there is no such instruction")? {
            Row::Supported { plain, float } => [plain, float][usize::from(hto_float)],
            Row::Refused(reason) => return Err(reason.into()),
        };
        let mut step = Step::new(self, instruction, position);
        match &instruction.guard {
            Some(guard) => self.ir.when(step.value(guard, Type::PRED)?, || family(&mut step))?,
            None => family(&mut step)?,
        }
        step.finish()
    }
}

fn refusal(instruction: &Instruction, reason: &str) -> String {
    format!("PTX instruction `{instruction}`: {reason}")
}
