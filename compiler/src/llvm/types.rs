//! Types, and their constants.

use std::fmt;
use std::marker::PhantomData;

use llvm_sys::core::*;
use llvm_sys::prelude::*;

use super::{Context, TypeKind, Value, owned_text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type<'c>(LLVMTypeRef, PhantomData<&'c Context>);

impl<'c> Type<'c> {
    pub(super) fn new(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(super) fn raw(self) -> LLVMTypeRef {
        self.0
    }

    pub(super) fn raw_list(types: &[Self]) -> *mut LLVMTypeRef {
        types.as_ptr().cast_mut().cast()
    }

    pub fn kind(self) -> TypeKind {
        ffi!(LLVMGetTypeKind(self.0))
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::LLVMVoidTypeKind
    }

    pub fn is_float(self) -> bool {
        use TypeKind::*;
        matches!(self.kind(), LLVMHalfTypeKind | LLVMBFloatTypeKind | LLVMFloatTypeKind | LLVMDoubleTypeKind)
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::LLVMVectorTypeKind
    }

    /// The width, if this is an integer.
    pub fn int_bits(self) -> Option<u32> {
        (self.kind() == TypeKind::LLVMIntegerTypeKind).then(|| ffi!(LLVMGetIntTypeWidth(self.0)))
    }

    /// The address space, if this is a pointer.
    pub fn space(self) -> Option<u32> {
        (self.kind() == TypeKind::LLVMPointerTypeKind).then(|| ffi!(LLVMGetPointerAddressSpace(self.0)))
    }

    /// The element type and count, if this is an array or a vector.
    pub fn elements(self) -> Option<(Self, u64)> {
        let count = match self.kind() {
            TypeKind::LLVMArrayTypeKind => ffi!(LLVMGetArrayLength2(self.0)),
            TypeKind::LLVMVectorTypeKind => ffi!(LLVMGetVectorSize(self.0)).into(),
            _ => return None,
        };
        Some((Self::new(ffi!(LLVMGetElementType(self.0))), count))
    }

    /// The fields, if this is a structure.
    pub fn fields(self) -> Option<Vec<Self>> {
        (self.kind() == TypeKind::LLVMStructTypeKind).then(|| {
            let count = ffi!(LLVMCountStructElementTypes(self.0));
            (0..count).map(|index| Self::new(ffi!(LLVMStructGetTypeAtIndex(self.0, index)))).collect()
        })
    }

    pub fn array(self, count: u64) -> Self {
        Self::new(ffi!(LLVMArrayType2(self.0, count)))
    }

    pub fn vector(self, count: u32) -> Self {
        Self::new(ffi!(LLVMVectorType(self.0, count)))
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        Self::new(ffi!(LLVMFunctionType(self.0, Self::raw_list(parameters), parameters.len() as u32, 0)))
    }

    /// Of a function type.
    pub fn is_variadic(self) -> bool {
        ffi!(LLVMIsFunctionVarArg(self.0)) != 0
    }

    /// Of a function type.
    pub fn result(self) -> Self {
        Self::new(ffi!(LLVMGetReturnType(self.0)))
    }

    /// Of a function type.
    pub fn parameters(self) -> Vec<Self> {
        let mut types = vec![self; ffi!(LLVMCountParamTypes(self.0)) as usize];
        ffi!(LLVMGetParamTypes(self.0, types.as_mut_ptr().cast()));
        types
    }

    /// Of an integer type: `value`, cut to its width.
    pub fn constant(self, value: u64) -> Value<'c> {
        Value::new(ffi!(LLVMConstIntOfArbitraryPrecision(self.0, 1, &value)))
    }

    /// Of a floating-point type.
    pub fn constant_float(self, value: f64) -> Value<'c> {
        Value::new(ffi!(LLVMConstReal(self.0, value)))
    }

    pub fn zero(self) -> Value<'c> {
        Value::new(ffi!(LLVMConstNull(self.0)))
    }

    pub fn all_ones(self) -> Value<'c> {
        Value::new(ffi!(LLVMConstAllOnes(self.0)))
    }

    pub fn poison(self) -> Value<'c> {
        Value::new(ffi!(LLVMGetPoison(self.0)))
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&owned_text(ffi!(LLVMPrintTypeToString(self.0))))
    }
}
