//! Instructions that act across lanes, which have no counterpart on the host for random programs to compare with.

use crate::gpu::{CHIPS, Module};

const SOURCE: &str = include_str!("kernels/lanes.c");

#[test]
fn values_move_between_lanes() {
    let ways: [fn(u64, u64) -> u64; 13] = [
        |thread, _| thread ^ 5,
        |thread, lanes| thread / lanes * lanes + (thread + lanes - 1) % lanes,
        |thread, _| thread ^ 4,
        |thread, _| thread ^ 3,
        |thread, _| (thread & 0x35 | 2) ^ 1,
        |thread, lanes| thread / lanes * lanes + 7,
        |thread, _| thread ^ 3,
        |thread, _| if thread % 16 < 14 { thread + 2 } else { 999 },
        |thread, _| if thread % 16 >= 3 { thread - 3 } else { 0 },
        |thread, _| if thread & 16 == 0 { thread / 16 * 16 + (thread + 15) % 16 } else { 999 },
        |thread, _| thread ^ 15,
        |thread, lanes| thread % lanes,
        |_, lanes| lanes / 4,
    ];
    for (chip, lanes) in CHIPS.into_iter().zip([32, 64]) {
        let rows = Module::build(SOURCE, chip, &["-O2"]).run("exchange", 1, 64, &[0; 13 * 64]).unwrap();
        for (index, (row, way)) in rows.chunks(64).zip(ways).enumerate() {
            assert_eq!(row, (0..64).map(|thread| way(thread, lanes)).collect::<Vec<_>>(), "row {index} on {chip}");
        }
    }
}

#[test]
fn atomics_count_every_lane_once() {
    for chip in CHIPS {
        for strategy in ["DPP", "Iterative", "None"] {
            let strategy = format!("-amdgpu-atomic-optimizer-strategy={strategy}");
            let results = Module::build(SOURCE, chip, &["-O2", "-mllvm", &strategy]).run("reduce", 2, 150, &[0; 3]);
            assert_eq!(results, Ok(vec![149 * 150, 100, 150f64.to_bits()]), "{chip} {strategy}");
        }
    }
}
