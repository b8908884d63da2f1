//! cuBLAS's enums, which are converted as they are passed on.

use crate::rocm::Argument;
use crate::status::{Error, Result};
use crate::types::convert;
use crate::values::*;

macro_rules! enums {
    ($($name:ident: $pairs:ident or $error:ident;)*) => {$(
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $name(pub(crate) u32);

        impl Argument for $name {
            fn word(&self) -> Result<usize> {
                convert($pairs, self.0).ok_or(Error::$error)?.word()
            }
        }
    )*};
}

enums! {
    Operation: OPERATIONS or Invalid;
    Fill: FILL_MODES or Invalid;
    Diagonal: DIAGONALS or Invalid;
    Side: SIDES or Invalid;
    DataType: DATA_TYPES or Unsupported;
}

/// The operation of a rank-k update, which has one way to turn its matrices. cuBLAS takes either name for that.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Turned<const AS: u32>(u32);
pub(crate) type Adjoint = Turned<CUBLAS_OP_C>;
pub(crate) type Transpose = Turned<CUBLAS_OP_T>;

impl<const AS: u32> Argument for Turned<AS> {
    fn word(&self) -> Result<usize> {
        Operation(if matches!(self.0, CUBLAS_OP_T | CUBLAS_OP_C) { AS } else { self.0 }).word()
    }
}

impl DataType {
    pub(crate) fn is_complex(self) -> bool {
        matches!(self.0, CUDA_C_32F | CUDA_C_64F)
    }

    /// The type of a real part.
    pub(crate) fn real(self) -> Self {
        match self.0 {
            CUDA_C_32F => Self(CUDA_R_32F),
            CUDA_C_64F => Self(CUDA_R_64F),
            _ => self,
        }
    }

    /// rocBLAS computes in the type of the scalars, where cuBLAS has an enum of precisions. Programs from before CUDA 11
    /// pass a data type for that.
    pub(crate) fn for_computing(precision: u32, data: Self) -> Result<Self> {
        let roc = convert(COMPUTE_TYPES, precision);
        let named = DATA_TYPES.iter().find(|&&(cuda, theirs)| roc.map_or(cuda == precision, |roc| roc == theirs));
        Ok(Self(match named.ok_or(Error::Unsupported)?.0 {
            CUDA_R_32F if data.is_complex() => CUDA_C_32F,
            CUDA_R_64F if data.is_complex() => CUDA_C_64F,
            plain => plain,
        }))
    }
}
