//! Writes a random C program from a seed. See `support.h` for what it calls.

use std::fmt::Write;

const TYPES: [&str; 11] = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"];
const VARIABLES: usize = 12;
const ARRAY_LENGTH: usize = 8;

pub struct Random(pub u64);

impl Random {
    /// SplitMix64.
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, limit: usize) -> usize {
        self.next() as usize % limit
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }
}

/// A function of a value of each thread's own, a value that all share, and a table.
struct Function<'a> {
    random: &'a mut Random,
    variables: [&'static str; VARIABLES],
    element: &'static str,
    callee: Option<&'a str>,
}

fn is_float(kind: &str) -> bool {
    kind.starts_with('f')
}

fn convert(value: &str, from: &str, to: &str) -> String {
    if is_float(to) || !is_float(from) {
        return format!("({to}){value}");
    }
    let bits: u32 = to[1..].parse().unwrap();
    match to.starts_with('i') {
        true => format!("TRUNCATE({to}, {value}, -0x1p{0}, 0x1p{0})", bits - 1),
        false => format!("TRUNCATE({to}, {value}, 0, 0x1p{bits})"),
    }
}

impl Function<'_> {
    fn leaf(&mut self, kind: &'static str) -> String {
        let index = self.random.below(VARIABLES);
        match self.random.below(8) {
            0 if is_float(kind) => {
                format!("({kind}){}", self.random.pick(&["0.5", "1", "-2", "4", "0.1", "100", "-0.0"]))
            }
            0 => format!("({kind}){}", self.random.pick(&["1", "-1", "8", "16", "24", "255", "0xffff", "0xffffff"])),
            1 => format!("make_{kind}({}ul)", self.random.next()),
            _ => {
                let same = (0..VARIABLES).map(|step| (index + step) % VARIABLES).find(|&at| self.variables[at] == kind);
                let index = same.filter(|_| self.random.below(3) > 0).unwrap_or(index);
                convert(&format!("v{index}"), self.variables[index], kind)
            }
        }
    }

    fn call(&mut self, names: &[&'static str], count: usize, kind: &'static str, depth: usize) -> String {
        let arguments: Vec<_> = (0..count).map(|_| self.expression(kind, depth)).collect();
        format!("{}_{kind}({})", self.random.pick(names), arguments.join(", "))
    }

    fn expression(&mut self, kind: &'static str, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(kind) };
        match (self.random.below(14), is_float(kind)) {
            (0..3, float) => {
                let operator =
                    self.random.pick(&["+", "-", "*", "+ -", "&", "|", "^", "& ~"][..if float { 4 } else { 8 }]);
                format!("({kind})({} {operator} {})", self.expression(kind, depth), self.expression(kind, depth))
            }
            (3..6, true) => self.call(&["div", "div", "min", "max", "copysign", "ldexp"], 2, kind, depth),
            (3..6, false) => {
                let names =
                    ["div", "rem", "shl", "shr", "shl", "shr", "rotate", "min", "max", "addsat", "subsat", "high"];
                self.call(&names, 2, kind, depth)
            }
            (6 | 7, true) => {
                let names =
                    ["abs", "abs", "sqrt", "floor", "ceil", "trunc", "rint", "round", "unit", "classify", "frexp"];
                self.call(&names, 1, kind, depth)
            }
            (6 | 7, false) => self.call(&["clz", "ctz", "count", "reverse", "swap", "abs"], 1, kind, depth),
            (8, _) => self.call(&["mad", "clamp", "packed"], 3, kind, depth),
            (9, _) => {
                let condition = self.condition(depth);
                format!("({kind})({condition} ? {} : {})", self.expression(kind, depth), self.expression(kind, depth))
            }
            (10, _) => {
                convert(&format!("array[{} % {ARRAY_LENGTH}]", self.expression("u8", depth)), self.element, kind)
            }
            (11, _) => {
                let stored = self.random.pick(&TYPES[..8]);
                format!("make_{kind}((({stored} *)table)[{} % THREADS])", self.expression("u32", depth))
            }
            _ => {
                let from = self.random.pick(&TYPES);
                convert(&self.expression(from, depth), from, kind)
            }
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let (kind, relation) = (self.random.pick(&TYPES), self.random.pick(&["<", "<=", ">", ">=", "==", "!="]));
        let comparison = format!("({} {relation} {})", self.expression(kind, depth), self.leaf(kind));
        match self.random.below(6) {
            0 => format!("!{comparison}"),
            1 => format!("({comparison} {} {})", self.random.pick(&["&&", "||", "^"]), self.condition(0)),
            _ => comparison,
        }
    }

    fn statements(&mut self, count: usize, depth: usize) -> String {
        (0..count).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let index = self.random.below(VARIABLES);
        let kind = self.variables[index];
        match (self.random.below(10), self.callee) {
            (0 | 1, _) if depth > 0 => {
                let condition = self.condition(1);
                format!(
                    "if ({condition}) {{\n{}}} else {{\n{}}}\n",
                    self.statements(2, depth - 1),
                    self.statement(depth - 1)
                )
            }
            (2, _) if depth > 0 => {
                let (count, body, leave) = (self.leaf("u8"), self.statements(2, depth - 1), self.condition(0));
                format!("for (int n = {count} % 6; n > 0; n--) {{\n{body}if ({leave}) break;\n}}\n")
            }
            (3, _) => format!("array[{} % {ARRAY_LENGTH}] = {};\n", self.leaf("u8"), self.expression(self.element, 2)),
            (4, Some(callee)) => format!("v{index} = make_{kind}({callee}({}, uniform, table));\n", self.leaf("u64")),
            _ => format!("v{index} = {};\nhash = mix(hash, bits_{kind}(v{index}));\n", self.expression(kind, 3)),
        }
    }
}

fn function(random: &mut Random, name: &str, callee: Option<&str>, statements: usize) -> String {
    let (variables, element) = (std::array::from_fn(|_| random.pick(&TYPES)), random.pick(&TYPES));
    let mut text = format!("u64 {name}(u64 own, u64 uniform, u64 *table) {{\nu64 hash = 0;\n");
    for (index, kind) in variables.iter().enumerate() {
        let origin = random.pick(&["own", "own", "uniform"]);
        writeln!(text, "{kind} v{index} = make_{kind}(mix({origin}, {index}));").unwrap();
    }
    let each_element = format!("for (int i = 0; i < {ARRAY_LENGTH}; i++)");
    writeln!(text, "{element} array[{ARRAY_LENGTH}];\n{each_element} array[i] = make_{element}(mix(own, ~i));")
        .unwrap();
    text += &Function { random, variables, element, callee }.statements(statements, 2);
    text + &format!("{each_element} hash = mix(hash, bits_{element}(array[i]));\nreturn hash;\n}}\n")
}

/// Defines `program`, which is a kernel on the GPU and a plain function on the host.
pub fn program(seed: u64) -> String {
    let random = &mut Random(seed);
    format!(
        "{}static __attribute__((noinline)) {}static {}static {}PROGRAM(program, first, second)\n",
        include_str!("support.h"),
        function(random, "called", None, 3),
        function(random, "first", Some("called"), 6),
        function(random, "second", Some("called"), 6),
    )
}
