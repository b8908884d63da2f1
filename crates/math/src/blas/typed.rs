//! The `Ex` functions that rocBLAS lacks. With one of the four usual types, each is a plain function.

use super::arguments::{Adjoint, DataType, Fill, Transpose};
use super::{ROCBLAS, handle};
use crate::rocm::Argument;
use crate::status::{Error, Result};
use crate::types::Address;
use crate::values::*;

/// The names of a function for `float`, `double` and their complex types, between blanks.
const COPY: &str = "scopy dcopy ccopy zcopy";
const SWAP: &str = "sswap dswap cswap zswap";
const LARGEST: &str = "isamax idamax icamax izamax";
const LEAST: &str = "isamin idamin icamin izamin";
const SUM: &str = "sasum dasum scasum dzasum";

/// Calls the function for `kind`, if the other types are as that function has them.
///
/// # Safety
/// The arguments are the function's, after its handle.
unsafe fn by_type<Int>(handle: usize, names: &str, kind: DataType, others_fit: bool, rest: &[&dyn Argument]) -> Result {
    let position = [CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F].iter().position(|&known| known == kind.0);
    let name = position.filter(|_| others_fit).and_then(|position| names.split(' ').nth(position));
    let mixed = || Error::Unsupported.because(format_args!("rocBLAS has only {names}, and none for these types"));
    let (name, suffix) = (name.ok_or_else(mixed)?, if size_of::<Int>() == 8 { "_64" } else { "" });
    handle::with(handle, &mut |roc| {
        let arguments = [&[&roc as &dyn Argument], rest].concat();
        // SAFETY: the caller's promise.
        unsafe { ROCBLAS.function(&format!("rocblas_{name}{suffix}"))?.call(&arguments) }
    })
}

macro_rules! updates {
    ($($name:ident $wide:ident $operation:ident $names:literal;)*) => {$(
        wide_exports!(
            #[wide($wide)]
            unsafe fn $name(
                handle: usize, fill: Fill, op: $operation, n: Int, k: Int, alpha: Address,
                a: Address, a_type: DataType, lda: Int, beta: Address, c: Address, c_type: DataType, ldc: Int,
            ) {
                let fits = a_type == c_type && a_type.0 == CUDA_C_32F;
                by_type::<Int>(handle, $names, DataType(CUDA_R_32F), fits, &[&fill, &op, &n, &k, &alpha, &a, &lda, &beta, &c, &ldc])
            }
        );
    )*};
}
updates! {
    cublasCsyrkEx cublasCsyrkEx_64 Transpose "csyrk";
    cublasCsyrk3mEx cublasCsyrk3mEx_64 Transpose "csyrk";
    cublasCherkEx cublasCherkEx_64 Adjoint "cherk";
    cublasCherk3mEx cublasCherk3mEx_64 Adjoint "cherk";
}

wide_exports! {
    #[wide(cublasCopyEx_64)]
    unsafe fn cublasCopyEx(handle: usize, n: Int, x: Address, kind: DataType, x_step: Int, y: Address, y_type: DataType, y_step: Int) {
        by_type::<Int>(handle, COPY, kind, y_type == kind, &[&n, &x, &x_step, &y, &y_step])
    }

    #[wide(cublasSwapEx_64)]
    unsafe fn cublasSwapEx(handle: usize, n: Int, x: Address, kind: DataType, x_step: Int, y: Address, y_type: DataType, y_step: Int) {
        by_type::<Int>(handle, SWAP, kind, y_type == kind, &[&n, &x, &x_step, &y, &y_step])
    }

    #[wide(cublasIamaxEx_64)]
    unsafe fn cublasIamaxEx(handle: usize, n: Int, x: Address, kind: DataType, step: Int, result: Address) {
        by_type::<Int>(handle, LARGEST, kind, true, &[&n, &x, &step, &result])
    }

    #[wide(cublasIaminEx_64)]
    unsafe fn cublasIaminEx(handle: usize, n: Int, x: Address, kind: DataType, step: Int, result: Address) {
        by_type::<Int>(handle, LEAST, kind, true, &[&n, &x, &step, &result])
    }

    #[wide(cublasAsumEx_64)]
    unsafe fn cublasAsumEx(
        handle: usize, n: Int, x: Address, kind: DataType, step: Int, result: Address, result_type: DataType, computed_as: DataType,
    ) {
        let fits = result_type == kind.real() && computed_as.real() == kind.real();
        by_type::<Int>(handle, SUM, kind, fits, &[&n, &x, &step, &result])
    }

    #[wide(cublasRotmEx_64)]
    unsafe fn cublasRotmEx(
        handle: usize, n: Int, x: Address, kind: DataType, x_step: Int, y: Address, y_type: DataType, y_step: Int,
        rotation: Address, rotation_type: DataType, computed_as: DataType,
    ) {
        let fits = [y_type, rotation_type, computed_as] == [kind; 3];
        by_type::<Int>(handle, "srotm drotm", kind, fits, &[&n, &x, &x_step, &y, &y_step, &rotation])
    }
}

exports! {
    #[api(CUBLAS)]
    unsafe fn cublasRotgEx(
        handle: usize, a: Address, b: Address, kind: DataType, c: Address, s: Address, result_type: DataType, computed_as: DataType,
    ) {
        by_type::<i32>(handle, "srotg drotg crotg zrotg", kind, [result_type, computed_as] == [kind; 2], &[&a, &b, &c, &s])
    }

    #[api(CUBLAS)]
    unsafe fn cublasRotmgEx(
        handle: usize, d1: Address, kind: DataType, d2: Address, d2_type: DataType, x: Address, x_type: DataType,
        y: Address, y_type: DataType, rotation: Address, rotation_type: DataType, computed_as: DataType,
    ) {
        let fits = [d2_type, x_type, y_type, rotation_type, computed_as] == [kind; 5];
        by_type::<i32>(handle, "srotmg drotmg", kind, fits, &[&d1, &d2, &x, &y, &rotation])
    }
}
