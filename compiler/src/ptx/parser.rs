//! Parses the statements of a PTX function body. It knows no opcode: the lowering judges those.

use super::Error;
use super::lexer::{self, Lexeme, Token};
use super::syntax::{Constant, Declaration, Instruction, Operand, Statement, StatementKind};
use super::types::{Space, Type};

/// Binary operators, from the loosest to the tightest.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const MAX_NESTING: u32 = 200;

/// Parses a run of statements. Its scopes need not balance, as another `asm` statement may close them.
pub fn parse(source: &str) -> Result<Vec<Statement<'_>>, Error> {
    let mut parser = Parser { lexemes: lexer::tokenize(source)?, position: 0, nesting: 0 };
    let mut statements = Vec::new();
    while parser.peek().is_some() {
        parser.statement(&mut statements).map_err(|message| Error { line: parser.line(), message })?;
    }
    Ok(statements)
}

struct Parser<'t> {
    lexemes: Vec<Lexeme<'t>>,
    position: usize,
    nesting: u32,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Option<Token<'t>> {
        self.lexemes.get(self.position).map(|lexeme| lexeme.token)
    }

    fn line(&self) -> u32 {
        self.lexemes.get(self.position).or(self.lexemes.last()).map_or(1, |lexeme| lexeme.line)
    }

    /// Consumes the next token if `pick` wants it.
    fn take<T>(&mut self, pick: impl FnOnce(Token<'t>) -> Option<T>) -> Option<T> {
        let picked = pick(self.peek()?)?;
        self.position += 1;
        Some(picked)
    }

    fn take_mark(&mut self, marks: &[&str]) -> Option<&'static str> {
        self.take(|token| match token {
            Token::Punctuation(mark) if marks.contains(&mark) => Some(mark),
            _ => None,
        })
    }

    fn accept(&mut self, mark: &str) -> bool {
        self.take_mark(&[mark]).is_some()
    }

    fn dotted(&mut self) -> Option<&'t str> {
        self.take(|token| if let Token::Dotted(word) = token { Some(word) } else { None })
    }

    fn expected(&self, what: &str) -> String {
        match self.lexemes.get(self.position) {
            Some(lexeme) => format!("expected {what} before `{}`", lexeme.text),
            None => format!("expected {what} at the end"),
        }
    }

    fn expect(&mut self, mark: &str) -> Result<(), String> {
        if self.accept(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn name(&mut self) -> Result<&'t str, String> {
        self.take(|token| if let Token::Name(name) = token { Some(name) } else { None })
            .ok_or_else(|| self.expected("a name"))
    }

    fn count(&mut self) -> Result<u32, String> {
        self.take(|token| match token {
            Token::Number(Constant::Integer { value, .. }) => u32::try_from(value).ok(),
            _ => None,
        })
        .ok_or_else(|| self.expected("a count"))
    }

    fn statement(&mut self, statements: &mut Vec<Statement<'t>>) -> Result<(), String> {
        let line = self.line();
        let mut push = |kind| statements.push(Statement { line, kind });
        if let Some(mark) = self.take_mark(&["{", "}", ";"]) {
            match mark {
                "{" => push(StatementKind::OpenScope),
                "}" => push(StatementKind::CloseScope),
                _ => {}
            }
        } else if let Some(directive) = self.dotted() {
            self.directive(directive)?.into_iter().map(StatementKind::Declaration).for_each(push);
        } else {
            let guard = if self.accept("@") { Some(self.unary()?) } else { None };
            let name = self.name()?;
            if guard.is_none() && self.accept(":") {
                push(StatementKind::Label(name));
            } else {
                let modifiers = std::iter::from_fn(|| self.dotted()).collect();
                let operands = self.list(";").map_err(|problem| format!("{problem} in `{name}`"))?;
                push(StatementKind::Instruction(Instruction { guard, opcode: name, modifiers, operands }));
            }
        }
        Ok(())
    }

    fn directive(&mut self, directive: &str) -> Result<Vec<Declaration<'t>>, String> {
        match directive {
            "reg" => self.declarations(None),
            // Pragmas tune NVIDIA's assembler and have no meaning of their own.
            "pragma" => {
                while self
                    .take(|token| matches!(token, Token::Quoted(_) | Token::Punctuation(",")).then_some(()))
                    .is_some()
                {}
                self.expect(";").map(|()| Vec::new())
            }
            _ => match Space::NAMES.iter().find(|(name, _)| *name == directive) {
                Some(&(_, space)) => self.declarations(Some(space)),
                None => Err(format!("the directive `.{directive}` is not supported")),
            },
        }
    }

    fn declarations(&mut self, space: Option<Space>) -> Result<Vec<Declaration<'t>>, String> {
        let (mut element, mut vector, mut alignment) = (None, 1, None);
        while let Some(word) = self.dotted() {
            match word {
                "align" => alignment = Some(self.count()?),
                "v2" => vector = 2,
                "v4" => vector = 4,
                _ => element = Some(Type::named(word).ok_or_else(|| format!("`.{word}` is not a type"))?),
            }
        }
        let element = element.ok_or_else(|| self.expected("a type"))?;
        if alignment.is_some_and(|bytes| !bytes.is_power_of_two()) {
            return Err("an alignment must be a power of two".into());
        }
        let mut declarations = Vec::new();
        loop {
            let name = self.name()?;
            let mut declaration = Declaration { name, space, element, vector, alignment, numbered: None, length: 1 };
            if self.accept("<") {
                declaration.numbered = Some(self.count()?);
                self.expect(">")?;
            }
            while space.is_some() && self.accept("[") {
                declaration.length = declaration.length.saturating_mul(self.count()?.into());
                self.expect("]")?;
            }
            declarations.push(declaration);
            if !self.accept(",") {
                return self.expect(";").map(|()| declarations);
            }
        }
    }

    /// Operands with commas between them, up to and including the mark `end`.
    fn list(&mut self, end: &str) -> Result<Vec<Operand<'t>>, String> {
        let mut operands = Vec::new();
        while !self.accept(end) {
            if !operands.is_empty() && !self.accept(",") {
                return Err(self.expected(&format!("`,` or `{end}`")));
            }
            operands.push(self.expression()?);
        }
        Ok(operands)
    }

    fn expression(&mut self) -> Result<Operand<'t>, String> {
        let condition = self.binary(0)?;
        if !self.accept("?") {
            return Ok(condition);
        }
        let Operand::Constant(Constant::Integer { value, .. }) = condition else {
            return Err("`?` needs a constant condition".into());
        };
        let if_true = self.expression()?;
        self.expect(":")?;
        let if_false = self.expression()?;
        Ok(if value != 0 { if_true } else { if_false })
    }

    fn binary(&mut self, level: usize) -> Result<Operand<'t>, String> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take_mark(operators) {
            left = match (left, self.binary(level + 1)?) {
                (Operand::Constant(a), Operand::Constant(b)) => Operand::Constant(a.binary(operator, b)?),
                (a, b) => Operand::Binary(operator, a.into(), b.into()),
            };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Operand<'t>, String> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err("an operand is nested too deeply".into());
        }
        let operand = match self.take_mark(&["-", "+", "!", "~"]).or_else(|| self.cast()) {
            None => self.primary()?,
            Some(operator) => match self.unary()? {
                Operand::Constant(constant) => Operand::Constant(constant.unary(operator)?),
                operand => Operand::Unary(operator, operand.into()),
            },
        };
        self.nesting -= 1;
        Ok(operand)
    }

    fn cast(&mut self) -> Option<&'static str> {
        let [open, name, close] = self.lexemes.get(self.position..self.position + 3)? else { return None };
        let target = ["s64", "u64"].into_iter().find(|target| name.token == Token::Dotted(target))?;
        (open.text == "(" && close.text == ")").then(|| {
            self.position += 3;
            target
        })
    }

    fn primary(&mut self) -> Result<Operand<'t>, String> {
        if let Some(constant) = self.take(|token| if let Token::Number(n) = token { Some(n) } else { None }) {
            return Ok(Operand::Constant(constant));
        }
        Ok(match self.take_mark(&["(", "[", "{"]) {
            Some("(") => self.group(")")?,
            Some("[") => Operand::Address(self.group("]")?.into()),
            Some(_) => Operand::Vector(self.list("}")?),
            None => match self.name().map_err(|_| self.expected("an operand"))? {
                "_" => Operand::Sink,
                "WARP_SZ" => Operand::Constant(Constant::signed(32)),
                name if self.accept("[") => Operand::Element(name, self.group("]")?.into()),
                name => self.dotted().map_or(Operand::Name(name), |selector| Operand::Selected(name, selector)),
            },
        })
    }

    /// What stands in brackets: one operand, or the list of a call or a texture access.
    fn group(&mut self, end: &str) -> Result<Operand<'t>, String> {
        Ok(<[_; 1]>::try_from(self.list(end)?).map_or_else(Operand::Vector, |[only]| only))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operand(text: &str) -> Constant {
        match &parse(&format!("mov.b64 a, {text};")).unwrap()[0].kind {
            StatementKind::Instruction(Instruction { operands, .. }) => match operands[1] {
                Operand::Constant(constant) => constant,
                _ => panic!("{text} is not constant"),
            },
            _ => panic!("{text} is in no instruction"),
        }
    }

    #[test]
    fn literals_and_expressions_have_their_values() {
        for (text, value) in [("010 + 0b11 * 0X10", 56), ("-7 / 2", -3), ("(.s64)~0 >> 4", -1), ("1 < 2 ? 5 : 6", 5)] {
            assert_eq!(operand(text), Constant::signed(value), "{text}");
        }
        assert_eq!(operand("-1U >> 63"), Constant::Integer { value: 1, unsigned: true });
        assert_eq!(operand("0F3f800000"), Constant::Single(0x3f80_0000));
        assert_eq!(operand("1.5e+1 - .5"), Constant::Double(14.5));
    }

    #[test]
    fn modifiers_keep_their_sub_qualifiers() {
        let statements = parse("/* a\r\n */ L: @!p ld.shared::cta .L2::128B.u32 r, [a+-4]; // b").unwrap();
        assert_eq!(statements[0], Statement { line: 2, kind: StatementKind::Label("L") });
        let StatementKind::Instruction(load) = &statements[1].kind else { panic!("no instruction") };
        assert_eq!(load.modifiers, ["shared::cta", "L2::128B", "u32"]);
    }

    #[test]
    fn errors_give_the_line_and_the_cause() {
        let error = parse("exit;\nadd.s32 a, b c;").unwrap_err();
        assert_eq!((error.line, error.message.as_str()), (2, "expected `,` or `;` before `c` in `add`"));
        assert!(parse(&format!("mov.b32 a, {};", "-".repeat(10_000))).unwrap_err().message.contains("nested"));
    }
}
