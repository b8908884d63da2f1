//! The macros that a program starts with.

use std::collections::BTreeMap;
use std::fmt::Write;

use redrtc_core::mapping::LIBRARIES;
use redrtc_core::options::{DebugInfo, Macro, Options, SourceOptions};

use super::files::PRELUDE_FOLDER;

/// What `__has_builtin` reports, after `__`: NVRTC's functions, and type traits. Told of clang's other functions,
/// libcu++ would call those instead of CUDA's math.
const BUILTINS: &str = "\
    builtin_COLUMN builtin_FILE builtin_FUNCTION builtin_LINE builtin_addressof builtin_assume \
    builtin_assume_aligned builtin_bit_cast builtin_copysign builtin_expect builtin_is_constant_evaluated \
    builtin_isfinite builtin_isinf builtin_isnan builtin_unreachable add_lvalue_reference add_pointer \
    add_rvalue_reference decay has_nothrow_assign has_nothrow_constructor has_nothrow_copy has_trivial_constructor \
    has_trivial_destructor has_unique_object_representations has_virtual_destructor is_aggregate is_assignable \
    is_base_of is_class is_constructible is_convertible_to is_destructible is_empty is_enum is_final is_function \
    is_literal_type is_nothrow_assignable is_nothrow_constructible is_nothrow_destructible is_pod is_polymorphic \
    is_same is_standard_layout is_trivial is_trivially_assignable is_trivially_constructible is_trivially_copyable \
    is_trivially_destructible is_union make_integer_seq make_signed make_unsigned remove_all_extents remove_const \
    remove_cv remove_cvref remove_extent remove_pointer remove_reference_t remove_volatile type_pack_element \
    underlying_type";

/// The architectures at which the prelude's functions change.
pub const GENERATIONS: [u32; 4] = [700, 800, 900, 1000];

/// The text that is precompiled. The prelude sees clang's own macros; a program that saw them would take us for
/// clang or gcc and ask for host headers, so they end with it. Of ours it sees only what it tests, so that few options
/// need a prelude of their own.
pub fn for_prelude(source: &SourceOptions, has_matrix_functions: bool, from_clang: &str) -> String {
    let generation = GENERATIONS.into_iter().rfind(|&first| first <= source.capability * 10).unwrap_or(0);
    let switches = [
        ("__NV_BUILTIN_MOVE_FORWARD", source.builtin_move_forward && source.standard >= 11),
        ("__NV_BUILTIN_INITIALIZER_LIST", source.builtin_initializer_list && source.standard >= 11),
        ("__CUDACC_RTC_MINIMAL__", source.minimal),
        ("__REDRTC_MATRIX_FUNCTIONS", has_matrix_functions),
    ];
    let mut ours = vec![("__CUDA_ARCH__", generation), ("__CUDACC_VER_MAJOR__", source.toolkit[0])];
    ours.extend(switches.iter().filter(|(_, on)| *on).map(|&(name, _)| (name, 1)));

    let mut text = from_clang.to_owned() + &redefine(&ours);
    for name in BUILTINS.split_whitespace() {
        _ = writeln!(text, "#define __REDRTC_HAS__{name} , 1");
    }
    _ = writeln!(text, "#include \"{PRELUDE_FOLDER}prelude.h\"");
    for name in from_clang.lines().filter_map(|line| line.strip_prefix("#define ")?.split([' ', '(']).next()) {
        if !["__cplusplus", "__cpp_", "__STDC"].iter().any(|start| name.starts_with(start)) {
            _ = writeln!(text, "#undef {name}");
        }
    }
    text
}

fn redefine(macros: &[(&str, u32)]) -> String {
    macros.iter().map(|(name, value)| format!("#undef {name}\n#define {name} {value}\n")).collect::<Vec<_>>().concat()
}

/// NVRTC's own macros.
fn built_in(options: &Options) -> String {
    let (source, float) = (&options.source, &options.float);
    let [major, minor, build] = source.toolkit;
    let architecture = source.capability * 10;
    let mut ours = vec![
        ("__STDC_HOSTED__", 1),
        ("__CUDACC__", 1),
        ("__CUDACC_RTC__", 1),
        ("__NVCC_DIAG_PRAGMA_SUPPORT__", 1),
        ("__LP64__", 1),
        ("__SIGNED_CHARS__", 1),
        ("__CUDA_ARCH__", architecture),
        ("__CUDA_ARCH_LIST__", architecture),
        ("__CUDA_MINIMUM_ARCH__", architecture),
        ("NV_TARGET_MINIMUM_SM_INTEGER", source.capability),
        ("__REDRTC_SPECIFIC", if source.capability_suffix == Some('a') { source.capability } else { 0 }),
        ("__REDRTC_FAMILY", source.capability_suffix.map_or(0, |_| source.capability)),
        ("__CUDACC_RTC_BUILTIN_VECTOR_TYPES__", 1),
        ("__CUDACC_VER_MAJOR__", major),
        ("__CUDACC_VER_MINOR__", minor),
        ("__CUDACC_VER_BUILD__", build),
        ("__CUDA_API_VER_MAJOR__", major),
        ("__CUDA_API_VER_MINOR__", minor),
        ("CUDART_VERSION", major * 1000 + minor * 10),
        ("__CUDART_API_VERSION", major * 1000 + minor * 10),
        ("__CUDA_FTZ", float.flush_denormals.into()),
        ("__CUDA_PREC_DIV", float.precise_division.into()),
        ("__CUDA_PREC_SQRT", float.precise_sqrt.into()),
        ("__USE_FAST_MATH__", float.fast_functions.into()),
    ];
    ours.extend(([major, minor] >= [12, 8]).then_some(("__CUDACC_DEVICE_ATOMIC_BUILTINS__", 1)));
    let all_features = format!("__CUDA_ARCH_FEAT_SM{}_ALL", source.capability);
    if source.capability_suffix.is_some() {
        ours.push(("__CUDA_ARCH_FAMILY_SPECIFIC__", architecture));
    }
    if source.capability_suffix == Some('a') {
        ours.extend([("__CUDA_ARCH_SPECIFIC__", architecture), (&all_features, 1)]);
    }

    let mut text = redefine(&ours);
    for (name, holds) in target_conditions(source) {
        _ = writeln!(text, "#define NV_{name} {}", u8::from(holds));
    }
    text
}

/// The conditions of `NV_IF_TARGET`.
fn target_conditions(source: &SourceOptions) -> BTreeMap<String, bool> {
    let always = [("IS_DEVICE", true), ("IS_HOST", false), ("ANY_TARGET", true), ("NO_TARGET", false)];
    let mut conditions = BTreeMap::from(always.map(|(name, holds)| (name.to_owned(), holds)));
    // Those of every release, as the headers may be older or newer than the library.
    for library in LIBRARIES.rows() {
        for &number in library.capabilities {
            let (provides, exactly) = (source.capability >= number, source.capability == number);
            conditions.insert(format!("PROVIDES_SM_{number}"), provides);
            conditions.insert(format!("IS_EXACTLY_SM_{number}"), exactly);
            if number >= 90 {
                let specific = exactly && source.capability_suffix == Some('a');
                let in_family = provides && source.capability / 10 == number / 10;
                conditions.insert(format!("HAS_FEATURE_SM_{number}a"), specific);
                conditions.insert(format!("HAS_FEATURE_SM_{number}f"), in_family && source.capability_suffix.is_some());
            }
        }
    }
    conditions
}

/// `-D` and `-U` as text.
pub fn directives(macros: &[Macro]) -> String {
    // The blank line after each absorbs a final backslash.
    let directive = |change: &Macro| match change {
        Macro::Define(definition) => {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            format!("#define {} {}\n\n", one_line(name), one_line(value))
        }
        Macro::Undefine(name) => format!("#undef {}\n\n", one_line(name)),
    };
    macros.iter().map(directive).collect()
}

/// What comes between the prelude and the source, with these of the options' macros.
pub fn for_program(options: &Options, macros: &[Macro]) -> String {
    let mut text = format!("# 1 \"<built-in>\" 3\n{}# 1 \"<command line>\"\n", built_in(options));
    let switches = [
        ("__CUDACC_RDC__", options.code.relocatable),
        ("__CUDACC_DEBUG__", options.code.debug_info == DebugInfo::Full),
        ("__CUDACC_RTC_INT128__", options.source.int128),
        ("__CUDACC_RTC_FLOAT128__", options.source.float128),
    ];
    for (name, _) in switches.iter().filter(|(_, on)| *on) {
        _ = writeln!(text, "#define {name} 1");
    }
    text += &directives(macros);
    _ = writeln!(text, "#include \"{PRELUDE_FOLDER}assert.h\"");
    for name in &options.source.pre_includes {
        _ = writeln!(text, "#include \"{}\"", one_line(name));
    }
    text
}

/// The macros that a precompiled preamble has left out.
pub fn after_preamble(moved: &[Macro]) -> String {
    format!("# 1 \"<command line>\"\n{}", directives(moved))
}

/// Keeps a user's text inside the directive that it is put into.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}
