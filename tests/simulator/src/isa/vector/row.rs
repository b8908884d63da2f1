//! Loops over a whole register, shaped so that the compiler vectorises them.

use crate::machine::wave::{Row, join};

/// Each lane's bit in its half of a mask. The baseline vector instructions cannot shift by the lane.
const LANE_BITS: [u32; 32] = {
    let mut bits = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// Calls `visit` for each lane of the 32-lane halves that hold the first `lanes` lanes.
#[inline(always)]
pub fn each_lane(lanes: usize, mut visit: impl FnMut(usize)) {
    for lane in 0..32 {
        visit(lane);
    }
    if lanes > 32 {
        for lane in 32..64 {
            visit(lane);
        }
    }
}

/// All ones if the lane's bit is set, else zero.
#[inline(always)]
fn spread(mask: u64, lane: usize) -> u32 {
    u32::from((mask >> (lane & 32)) as u32 & LANE_BITS[lane & 31] != 0).wrapping_neg()
}

#[inline(always)]
pub fn copy(to: &mut Row, from: &Row, lanes: usize) {
    to[..32].copy_from_slice(&from[..32]);
    if lanes > 32 {
        to[32..].copy_from_slice(&from[32..]);
    }
}

/// Copies the lanes whose bits are set.
#[inline(never)]
pub fn merge(to: &mut Row, from: &Row, lanes: usize, mask: u64) {
    if mask == u64::MAX || mask == u32::MAX.into() {
        copy(to, from, lanes);
    } else {
        each_lane(lanes, |lane| to[lane] ^= (to[lane] ^ from[lane]) & spread(mask, lane));
    }
}

/// Gives each lane a word of its bit.
#[inline(never)]
pub fn expand(to: &mut Row, mask: u64, lanes: usize) {
    each_lane(lanes, |lane| to[lane] = spread(mask, lane));
}

/// The reverse of `expand`.
#[inline(never)]
pub fn gather(flags: &Row, lanes: usize) -> u64 {
    let half = |flags: &[u32]| flags.iter().zip(LANE_BITS).fold(0, |mask, (flag, bit)| mask | flag & bit);
    join(half(&flags[..32]), if lanes > 32 { half(&flags[32..]) } else { 0 })
}
