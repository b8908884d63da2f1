//! A code object's instructions, decoded from what LLVM's disassembler prints.

use super::{LoadError, invalid};
use crate::isa;
use crate::machine::counters::Timing;
use crate::machine::{Action, Chip, Fault};
use std::io::Write;
use std::process::Command;

pub struct Instruction {
    pub size: u64,
    /// Reports the fault if the instruction is unknown.
    pub action: Action,
    pub timing: Timing,
    known: bool,
}

pub struct Program {
    /// Where address 0 of the file is in memory.
    base: u64,
    /// The file address of the first instruction.
    start: u64,
    /// One entry for each word from `start` on.
    instructions: Vec<Option<Instruction>>,
    listing: String,
}

struct Line<'a> {
    text: &'a str,
    address: u64,
    size: u64,
    last_word: &'a str,
}

impl<'a> Line<'a> {
    /// Reads `<tab>TEXT // ADDRESS: WORD WORD <label>`.
    fn parse(line: &'a str) -> Option<Self> {
        let (text, comment) = line.strip_prefix('\t')?.split_once("// ")?;
        let (address, encoding) = comment.split_once(':')?;
        let words = encoding.split_whitespace().take_while(|word| u32::from_str_radix(word, 16).is_ok());
        let (size, last_word) = (4 * words.clone().count() as u64, words.last()?);
        Some(Line { text: text.trim_end(), address: u64::from_str_radix(address, 16).ok()?, size, last_word })
    }

    /// LLVM prints a small constant of `v_fmamk` and its kin as the operand that has this number: 0xcd as -13.
    fn corrected(&self) -> String {
        let correct = |operation: &str| {
            let mut operands: Vec<_> = operation.split(", ").map(String::from).collect();
            let place = [("mamk_", 2), ("madmk_", 2), ("maak_", 3), ("madak_", 3)].into_iter();
            for (_, index) in place.filter(|(name, _)| operation.contains(name)) {
                operands[index] = format!("0x{}", self.last_word);
            }
            operands.join(", ")
        };
        self.text.split(" :: ").map(correct).collect::<Vec<_>>().join(" :: ")
    }
}

impl Program {
    pub fn decode(file: &[u8], chip: Chip, base: u64) -> Result<Self, LoadError> {
        let listing = disassemble(file)?;
        let lines = || listing.lines().filter_map(Line::parse);
        let start = lines().next().map_or(0, |line| line.address);
        let mut instructions = Vec::new();
        for line in lines() {
            let decoded = isa::decode(&line.corrected(), chip);
            let known = decoded.is_some();
            let action = decoded.unwrap_or_else(|| Box::new(|_, _| Err(Fault::UnknownInstruction.into())));
            instructions.resize_with((line.address - start) as usize / 4, || None);
            instructions.push(Some(Instruction {
                size: line.size,
                action,
                timing: isa::timing::of(line.text, chip),
                known,
            }));
        }
        Ok(Program { base, start, instructions, listing })
    }

    #[inline]
    pub fn at(&self, address: u64) -> Option<&Instruction> {
        self.instructions.get((address.wrapping_sub(self.base + self.start) / 4) as usize)?.as_ref()
    }

    /// Names the instruction at an address by its place in the file, as the disassembler does.
    pub fn describe(&self, address: u64) -> String {
        match self.lines().find(|line| self.base + line.address == address) {
            Some(line) => format!("{:#x}, `{}`", line.address, line.text),
            None => format!("{address:#x}"),
        }
    }

    /// Leaves out padding, and the doorbell sequence that follows a trap on gfx11 and is never reached.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        let unreachable =
            |text: &str| ["s_code_end", "MSG_RTN_GET_DOORBELL", "MSG_INTERRUPT"].iter().any(|part| text.contains(part));
        let unknown = self.lines().filter(|line| self.at(self.base + line.address).is_some_and(|found| !found.known));
        unknown.map(|line| line.text).filter(move |text| !unreachable(text))
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.listing.lines().filter_map(Line::parse)
    }
}

/// Runs in another process, so that no LLVM is mapped into the application.
fn disassemble(file: &[u8]) -> Result<String, LoadError> {
    let mut copy = tempfile::NamedTempFile::new()?;
    copy.write_all(file)?;
    let mut command = Command::new("llvm-objdump-22");
    command.args(["--disassemble", "--disassemble-zeroes"]).arg(copy.path());
    let output = command.output()?;
    if !output.status.success() {
        return Err(invalid(&format!("cannot be disassembled: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
