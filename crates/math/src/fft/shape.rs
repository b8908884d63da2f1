//! What a plan transforms, in rocFFT's terms.

use crate::status::{Error, Result, require};
use crate::types::items;
use crate::values::*;

const INVALID_SIZE: Error = Error::Status(CUFFT_INVALID_SIZE);
const INVALID_TYPE: Error = Error::Status(CUFFT_INVALID_TYPE);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Domains {
    Complex,
    RealToComplex,
    ComplexToReal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) domains: Domains,
    /// A `rocfft_precision`.
    pub(super) precision: u32,
}

impl Kind {
    /// `kind` is a `cufftType`.
    pub(super) fn named(kind: u32) -> Result<Self> {
        let (domains, precision) = match kind {
            CUFFT_C2C => (Domains::Complex, ROCFFT_PRECISION_SINGLE),
            CUFFT_R2C => (Domains::RealToComplex, ROCFFT_PRECISION_SINGLE),
            CUFFT_C2R => (Domains::ComplexToReal, ROCFFT_PRECISION_SINGLE),
            CUFFT_Z2Z => (Domains::Complex, ROCFFT_PRECISION_DOUBLE),
            CUFFT_D2Z => (Domains::RealToComplex, ROCFFT_PRECISION_DOUBLE),
            CUFFT_Z2D => (Domains::ComplexToReal, ROCFFT_PRECISION_DOUBLE),
            _ => return Err(INVALID_TYPE),
        };
        Ok(Self { domains, precision })
    }

    pub(super) fn complex_bytes(self) -> usize {
        match self.precision {
            ROCFFT_PRECISION_HALF => 4,
            ROCFFT_PRECISION_SINGLE => 8,
            _ => 16,
        }
    }

    /// From the data types of the input, the output and the computation.
    pub(super) fn of_types(input: u32, output: u32, computed: u32) -> Result<Self> {
        let (real, complex, precision) = match computed {
            CUDA_R_16F | CUDA_C_16F => (CUDA_R_16F, CUDA_C_16F, ROCFFT_PRECISION_HALF),
            CUDA_R_32F | CUDA_C_32F => (CUDA_R_32F, CUDA_C_32F, ROCFFT_PRECISION_SINGLE),
            CUDA_R_64F | CUDA_C_64F => (CUDA_R_64F, CUDA_C_64F, ROCFFT_PRECISION_DOUBLE),
            CUDA_R_16BF | CUDA_C_16BF => return Err(Error::Unsupported.because("rocFFT has no transforms of bfloat16")),
            _ => return Err(INVALID_TYPE),
        };
        let known = [
            ([complex, complex], Domains::Complex),
            ([real, complex], Domains::RealToComplex),
            ([complex, real], Domains::ComplexToReal),
        ];
        Ok(Self { domains: known.iter().find(|known| known.0 == [input, output]).ok_or(INVALID_TYPE)?.1, precision })
    }
}

/// Where the elements of the input or the output are, counted in elements.
pub(super) struct Layout {
    pub(super) strides: Vec<usize>,
    pub(super) distance: usize,
}

pub(super) struct Shape {
    pub(super) kind: Kind,
    /// The fastest dimension comes first.
    pub(super) lengths: Vec<usize>,
    pub(super) batch: usize,
    /// Without them the data is dense, with padding in a real transform in place.
    pub(super) layouts: Option<[Layout; 2]>,
}

/// The sizes of the array that holds the data, the step between elements, and that between transforms.
pub(super) type Embedding<Int> = (*const Int, Int, Int);

fn positive(number: impl Into<i64>, error: Error) -> Result<usize> {
    usize::try_from(number.into()).ok().filter(|&number| number > 0).ok_or(error)
}

impl Shape {
    /// Of the input, which is side 0, or of the output.
    pub(super) fn is_real(&self, side: usize) -> bool {
        self.kind.domains == [Domains::RealToComplex, Domains::ComplexToReal][side]
    }

    pub(super) fn dense<Int: Copy + Into<i64>>(lengths: &[Int], kind: Kind, batch: Int) -> Result<Self> {
        let lengths: Vec<_> =
            lengths.iter().rev().map(|&length| positive(length, INVALID_SIZE)).collect::<Result<_>>()?;
        let batch = positive(batch, INVALID_SIZE)?;
        // The largest element has 16 bytes.
        lengths.iter().chain([&batch]).try_fold(16_usize, |bytes, &by| bytes.checked_mul(by)).ok_or(INVALID_SIZE)?;
        Ok(Self { kind, lengths, batch, layouts: None })
    }

    /// # Safety
    /// Each array is null or has `rank` items.
    pub(super) unsafe fn many<Int: Copy + Into<i64>>(
        rank: i32,
        lengths: *const Int,
        sides: [Embedding<Int>; 2],
        kind: Kind,
        batch: Int,
    ) -> Result<Self> {
        require((1..=3).contains(&rank), Error::Invalid)?;
        // SAFETY: the caller's promise.
        let array = |first| unsafe { items(first, rank as usize) };
        let dense = Self::dense(array(lengths)?, kind, batch)?;
        if sides.iter().all(|side| side.0.is_null()) {
            return Ok(dense);
        }
        let layout = |(sizes, step, distance): Embedding<Int>| {
            let mut strides = vec![positive(step, Error::Invalid)?];
            for &size in array(sizes)?[1..].iter().rev() {
                strides
                    .push(strides[strides.len() - 1].checked_mul(positive(size, INVALID_SIZE)?).ok_or(INVALID_SIZE)?);
            }
            let distance = positive(distance, Error::Invalid)?;
            // With 0, rocFFT checks no distance against the size of the one transform.
            Ok(Layout { strides, distance: if dense.batch == 1 { 0 } else { distance } })
        };
        Ok(Self { layouts: Some([layout(sides[0])?, layout(sides[1])?]), ..dense })
    }
}
