//! What the C faces of the linker share: their option arrays, log buffers and link states.

mod decode;
mod reports;
mod session;

pub(crate) use decode::{Api, BadOption, Request};
pub(crate) use session::{Input, Session};

use super::LinkOptions;
use crate::mapping::Setting;
use crate::options::DebugInfo;

const HIGHEST_LEVEL: u8 = 3;

/// Sets an option whose value is a number. Zero is the default of those that are a limit or ask for something.
pub(crate) fn set(options: &mut LinkOptions, setting: Setting, value: u32) {
    let (on, limit) = (value != 0, (value != 0).then_some(value));
    match setting {
        Setting::MaxRegisters => options.max_registers = limit,
        Setting::MaxThreads => options.max_threads = limit,
        Setting::Optimisation => options.optimisation = Some(value.min(HIGHEST_LEVEL.into()) as u8),
        Setting::FullDebugInfo => options.debug_info = options.debug_info.max(on.then_some(DebugInfo::Full)),
        Setting::LineInfo => options.debug_info = options.debug_info.max(on.then_some(DebugInfo::Lines)),
        Setting::Verbose => options.verbose = on,
        Setting::FlushDenormals => options.flush_denormals = Some(on),
        Setting::PreciseDivision => options.precise_division = Some(on),
        Setting::PreciseSqrt => options.precise_sqrt = Some(on),
        Setting::Contract => options.contract = Some(on),
        Setting::Relocatable => options.relocatable = on,
        _ => {}
    }
}

/// Whether finished code must be built again for these options. Many callers pass the highest level by habit.
pub(crate) fn changes_code(options: &LinkOptions) -> bool {
    let optimisation = options.optimisation.filter(|&level| level != HIGHEST_LEVEL);
    LinkOptions { optimisation, verbose: false, ..options.clone() } != LinkOptions::default()
}
