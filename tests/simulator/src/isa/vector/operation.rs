//! Lifts a function of one lane's values to a whole wave. The function's own types say what its operands are.

use crate::isa::operand::Kind;
use crate::machine::wave::{Row, join};
use half::f16;

/// The low and the high word of a value in every lane.
pub type Rows = [Row; 2];

/// An instruction's operands after their modifiers, and its results before theirs.
#[repr(align(64))]
pub struct Stage {
    pub inputs: [Rows; 4],
    pub result: Rows,
    /// A comparison's result or a carry: all ones or all zeros.
    pub flags: Row,
    /// Lanes from this one up are inactive.
    pub lanes: usize,
    /// The lanes that take the result.
    pub written: u64,
}

impl Stage {
    pub const EMPTY: Stage =
        Stage { inputs: [[[0; 64]; 2]; 4], result: [[0; 64]; 2], flags: [0; 64], lanes: 0, written: 0 };
}

pub trait Input {
    const KIND: Kind;
    fn read(rows: &Rows, lane: usize) -> Self;
}

pub trait Output {
    const RESULT: Option<Kind>;
    const FLAG: bool;
    fn write(self, stage: &mut Stage, lane: usize);
}

/// The number of the lane.
pub struct Lane(pub u32);
/// The MODE register's direction for conversions.
pub struct Rounding(pub u32);
pub struct HalfPair(pub [f16; 2]);

macro_rules! inputs {
    ($($type:ty, $kind:ident, |$bits:ident| $read:expr;)*) => {$(
        impl Input for $type {
            const KIND: Kind = Kind::$kind;
            #[inline(always)]
            fn read(rows: &Rows, lane: usize) -> Self {
                let $bits = join(rows[0][lane], rows[1][lane]);
                $read
            }
        }
    )*};
}

macro_rules! values {
    ($($type:ty, $kind:ident, |$bits:ident| $read:expr, |$value:ident| $write:expr;)*) => {$(
        inputs!($type, $kind, |$bits| $read;);
        impl Output for $type {
            const RESULT: Option<Kind> = Some(Kind::$kind);
            const FLAG: bool = false;
            #[inline(always)]
            fn write(self, stage: &mut Stage, lane: usize) {
                let $value = self;
                let bits: u64 = $write;
                stage.result[0][lane] = bits as u32;
                if size_of::<Self>() == 8 {
                    stage.result[1][lane] = (bits >> 32) as u32;
                }
            }
        }
    )*};
}

values! {
    u16, B16, |bits| bits as u16, |value| value.into();
    i16, B16, |bits| bits as i16, |value| (value as u16).into();
    u32, B32, |bits| bits as u32, |value| value.into();
    i32, B32, |bits| bits as i32, |value| value as u64;
    u64, B64, |bits| bits, |value| value;
    i64, I64, |bits| bits as i64, |value| value as u64;
    f16, F16, |bits| f16::from_bits(bits as u16), |value| value.to_bits().into();
    f32, F32, |bits| f32::from_bits(bits as u32), |value| value.to_bits().into();
    f64, F64, |bits| f64::from_bits(bits), |value| value.to_bits();
}

inputs! {
    bool, Mask, |bits| bits as u32 != 0;
    Rounding, Rounding, |bits| Rounding(bits as u32);
    HalfPair, F16Pair, |bits| HalfPair([bits as u16, (bits >> 16) as u16].map(f16::from_bits));
}

impl Input for Lane {
    const KIND: Kind = Kind::Lane;
    fn read(_: &Rows, lane: usize) -> Self {
        Lane(lane as u32)
    }
}

impl Output for bool {
    const RESULT: Option<Kind> = None;
    const FLAG: bool = true;
    #[inline(always)]
    fn write(self, stage: &mut Stage, lane: usize) {
        stage.flags[lane] = if self { u32::MAX } else { 0 };
    }
}

impl<T: Output> Output for (T, bool) {
    const RESULT: Option<Kind> = T::RESULT;
    const FLAG: bool = true;
    #[inline(always)]
    fn write(self, stage: &mut Stage, lane: usize) {
        self.0.write(stage, lane);
        self.1.write(stage, lane);
    }
}

/// What an instruction does with denormal numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Denormals {
    AsModeSays,
    AlwaysFlushed,
    InputsKept,
}

pub struct Operation {
    pub inputs: &'static [Kind],
    pub result: Option<Kind>,
    pub flag: bool,
    pub denormals: Denormals,
    pub run: Box<dyn Fn(&mut Stage) + Send + Sync>,
}

impl Operation {
    pub fn with_denormals(self, denormals: Denormals) -> Self {
        Operation { denormals, ..self }
    }
}

macro_rules! lift {
    ($name:ident: $($type:ident $index:literal),*) => {
        pub fn $name<$($type: Input,)* R: Output>(
            function: impl Fn($($type),*) -> R + Send + Sync + 'static,
        ) -> Operation {
            let run = move |stage: &mut Stage| {
                for lane in 0..stage.lanes.min(64) {
                    function($($type::read(&stage.inputs[$index], lane)),*).write(stage, lane);
                }
            };
            let inputs = const { &[$($type::KIND),*] };
            Operation { inputs, result: R::RESULT, flag: R::FLAG, denormals: Denormals::AsModeSays, run: Box::new(run) }
        }
    };
}

lift!(op1: A 0);
lift!(op2: A 0, B 1);
lift!(op3: A 0, B 1, C 2);
lift!(op4: A 0, B 1, C 2, D 3);
