//! Works out what the elements of a recorded allocation consist of.

use super::case::Allocation;
use crate::scalar::Scalar;

/// The fields of one element, with their offsets. Other bytes are padding.
pub struct Element {
    pub fields: Vec<(usize, Scalar)>,
    pub size: usize,
}

impl Element {
    /// Memory whose type is unknown counts as bytes, so it must match exactly.
    pub fn of(allocation: &Allocation, all: &[Allocation], source: &str) -> Self {
        let fields = match allocation.dtype.as_deref() {
            _ if !allocation.changed => None,
            Some(dtype) => numpy_fields(dtype),
            // Scratch holds a reduction's partial results, or else is a temporary like the array of its size.
            None => c_fields("_type_reduce", source).or_else(|| {
                let twins = all.iter().filter(|other| other.size == allocation.size);
                twins.filter_map(|twin| twin.dtype.as_deref()).find_map(numpy_fields)
            }),
        };
        Self::with_fields(&fields.unwrap_or(vec![Scalar::Bits(1)]))
    }

    fn with_fields(scalars: &[Scalar]) -> Self {
        let (mut fields, mut end) = (vec![], 0usize);
        for scalar in scalars {
            let offset = end.next_multiple_of(scalar.size());
            fields.push((offset, *scalar));
            end = offset + scalar.size();
        }
        let alignment = scalars.iter().map(|scalar| scalar.size()).max().unwrap_or(1);
        Self { fields, size: end.next_multiple_of(alignment) }
    }
}

fn numpy_fields(dtype: &str) -> Option<Vec<Scalar>> {
    let (kind, bits) = dtype.split_at(dtype.find(|character: char| character.is_ascii_digit())?);
    let bits: usize = bits.parse().ok()?;
    let (name, count) = match kind {
        "int" | "uint" | "float" => (format!("{}{bits}", &kind[..1]), 1),
        "bfloat" => (format!("bf{bits}"), 1),
        "complex" => (format!("f{}", bits / 2), 2),
        _ => return None,
    };
    Some(vec![Scalar::named(&name).ok()?; count])
}

/// The fields of a C++ type of the kinds that CuPy reduces with, following the source's typedefs.
fn c_fields(name: &str, source: &str) -> Option<Vec<Scalar>> {
    let name = name.trim();
    if let Some((template, argument)) = name.strip_suffix('>').and_then(|name| name.split_once('<')) {
        let argument = c_fields(argument, source)?;
        return match template.trim_start_matches("thrust::") {
            "complex" => Some(argument.repeat(2)),
            "min_max_st" => Some([argument, c_fields("IndexT", source)?].concat()),
            _ => None,
        };
    }
    let scalar = match name {
        "float16" | "half" | "__half" => Scalar::F16,
        "bfloat16" | "__nv_bfloat16" => Scalar::Bf16,
        "float" => Scalar::F32,
        "double" => Scalar::F64,
        "bool" | "char" | "signed char" | "unsigned char" => Scalar::Bits(1),
        "short" | "unsigned short" => Scalar::Bits(2),
        "int" | "unsigned int" => Scalar::Bits(4),
        "long long" | "unsigned long long" | "ptrdiff_t" | "size_t" => Scalar::Bits(8),
        _ => {
            let ending = format!(" {name}");
            let mut typedefs = source.split("typedef ").skip(1).filter_map(|rest| rest.split(';').next());
            return c_fields(typedefs.find_map(|typedef| typedef.strip_suffix(&ending))?, source);
        }
    };
    Some(vec![scalar])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scratch_takes_the_layout_of_the_reduced_type() {
        let source = "typedef double T; typedef T raw; typedef int IndexT;\ntypedef min_max_st<raw> _type_reduce;";
        let scratch = Allocation { offset: 0, size: 32, dtype: None, changed: true };
        let element = Element::of(&scratch, &[], source);
        assert_eq!((element.fields, element.size), (vec![(0, Scalar::F64), (8, Scalar::Bits(4))], 16));
        assert_eq!(Element::of(&scratch, &[], "").fields, [(0, Scalar::Bits(1))]);
    }
}
