//! Compares the memory after a replayed launch with the recorded memory.
//!
//! Integers, and all memory that the launch did not change on NVIDIA, must match exactly. A float may be off by a
//! few rounding errors of its type, because the two math libraries each have their own error and the compilers fuse
//! different products. A sum can cancel, and then keeps the error of its terms; so the error is measured against the
//! larger of the value (for a complex number, its larger part) and the median size of the launch's results.

use super::case::Allocation;
use super::element::Element;
use crate::Result;
use crate::compare::Tolerance;
use crate::scalar::Scalar;

/// The snapshots around a launch, and our own.
pub struct Memory<'a> {
    pub before: &'a [u8],
    pub expected: &'a [u8],
    pub actual: &'a [u8],
}

impl Memory<'_> {
    pub fn compare(&self, allocations: &[Allocation], source: &str) -> Result<()> {
        let length = self.before.len();
        if self.expected.len() != length || allocations.iter().any(|one| one.offset + one.size > length) {
            return Err("the recorded snapshots and allocations do not fit each other".into());
        }
        let mut is_judged = vec![false; length];
        for allocation in allocations {
            let element = Element::of(allocation, allocations, source);
            self.compare_allocation(allocation, &element)?;
            is_judged[allocation.offset..][..allocation.size / element.size * element.size].fill(true);
        }
        match (0..length).find(|at| !is_judged[*at] && self.expected[*at] != self.actual[*at]) {
            Some(at) => Err(format!("byte {at}, outside every array, differs")),
            None => Ok(()),
        }
    }

    fn compare_allocation(&self, allocation: &Allocation, element: &Element) -> Result<()> {
        let count = allocation.size / element.size;
        let values = |memory: &[u8], index: usize| -> Vec<u128> {
            let bytes = &memory[allocation.offset + index * element.size..];
            element.fields.iter().flat_map(|(at, scalar)| scalar.decode(&bytes[*at..][..scalar.size()])).collect()
        };
        let size = |index: usize| {
            let floats =
                element.fields.iter().zip(values(self.expected, index)).filter(|(field, _)| field.1.is_float());
            floats.map(|(field, value)| field.1.to_f64(value).abs()).filter(|size| size.is_finite()).fold(0.0, f64::max)
        };
        let results = (0..count).filter(|index| values(self.before, *index) != values(self.expected, *index));
        let typical = median(results.map(size).collect());
        let mut wrong = (0..count).filter_map(|index| {
            let scale = size(index).max(typical);
            let pairs = values(self.expected, index).into_iter().zip(values(self.actual, index));
            let mut fields = element.fields.iter().map(|field| field.1).zip(pairs);
            let (scalar, (expected, actual)) =
                fields.find(|(scalar, pair)| !tolerance(*scalar, scale).accepts(*scalar, pair.0, pair.1))?;
            Some(format!("element {index} is {}, expected {}", scalar.describe(actual), scalar.describe(expected)))
        });
        let Some(first) = wrong.next() else { return Ok(()) };
        let kind = if allocation.changed { allocation.dtype.as_deref().unwrap_or("scratch") } else { "unchanged" };
        Err(format!("{kind} array at {}: {first}; {} of {count} are wrong", allocation.offset, wrong.count() + 1))
    }
}

fn tolerance(scalar: Scalar, scale: f64) -> Tolerance {
    let Some(fraction_bits) = scalar.fraction_bits() else { return Tolerance::default() };
    // Halves are computed as floats and rounded once. Otherwise: CUDA's common functions are within 4 ulps, on each
    // side, and a kernel chains a couple of them.
    let ulps: u32 = if scalar.size() == 2 { 1 } else { 16 };
    let absolute = f64::from(ulps) * scale / f64::from(fraction_bits).exp2();
    Tolerance { any_nan: true, any_zero: true, ulps: ulps.into(), absolute, relative: 0.0 }
}

fn median(mut sizes: Vec<f64>) -> f64 {
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare(dtype: &str, expected: [f32; 4], actual: [f32; 4]) -> Result<()> {
        let bytes = |values: [f32; 4]| values.map(f32::to_le_bytes).concat();
        let allocation = Allocation { offset: 0, size: 12, dtype: Some(dtype.into()), changed: true };
        Memory { before: &[0; 16], expected: &bytes(expected), actual: &bytes(actual) }.compare(&[allocation], "")
    }

    #[test]
    fn floats_may_differ_by_rounding_and_integers_not_at_all() {
        let (expected, close) = ([1.0, 1e-8, 2.0, 0.0], [1.0000001, 3e-8, 2.0, 0.0]);
        assert_eq!(compare("float32", expected, close), Ok(()));
        assert!(compare("int32", expected, close).unwrap_err().contains("2 of 3 are wrong"));
    }

    #[test]
    fn one_huge_result_does_not_excuse_the_others() {
        assert!(compare("float32", [1.0, 1e38, 2.0, 0.0], [1.001, 1e38, 2.0, 0.0]).unwrap_err().contains("element 0"));
    }

    #[test]
    fn a_store_outside_the_arrays_is_found() {
        assert!(compare("float32", [1.0, 1.0, 1.0, 0.0], [1.0; 4]).unwrap_err().contains("outside"));
    }
}
