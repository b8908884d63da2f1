//! Name expressions and their lowered names.

use crate::program::Program;

const SOURCE: &str = "template <class T> struct complex {};
    template <class T> __global__ void f(T) {}
    template __global__ void f<char>(char);
    static __global__ void s() {}
    extern \"C\" __global__ void plain() {}
    namespace N { __constant__ int c[2]; }
    static __device__ int sv;
    const __device__ int cv = 1;
    __device__ int v;
    __device__ void d() {}
    #define REAL float
    // no line end \\";

#[test]
fn lowered_names_are_nvidias() {
    let names = [
        ("f<int>", "_Z1fIiEvT_"),
        ("(f<char>)", "_Z1fIcEvT_"),
        ("&f<REAL>", "_Z1fIfEvT_"),
        ("f<complex<double>>", "_Z1fI7complexIdEEvT_"),
        ("f<complex<double> >", "_Z1fI7complexIdEEvT_"),
        ("s", "_Z1sv"),
        ("plain", "plain"),
        ("N::c", "_ZN1N1cE"),
        ("&sv", "sv"),
        ("&cv", "cv"),
        ("&v", "v"),
    ];
    let program = names.iter().fold(Program::new(SOURCE, &[]), |program, (name, _)| program.expression(name));
    let response = program.compile();
    assert_eq!(response.outcome.expect(&response.log).lowered_names, names.map(|(_, lowered)| lowered));
}

#[test]
fn anything_but_the_address_of_a_kernel_or_variable_is_an_error() {
    for (expression, message) in [
        ("missing", "identifier \"missing\" is undefined"),
        ("v", "must form address"),
        ("&N::c[1]", "must form address"),
        ("d", "non-__global__ function"),
        ("", "Error in parsing"),
        ("s; __device__ int extra", "Error in parsing"),
        ("s\n#define X", "Error in parsing"),
        ("s /*", "unterminated"),
    ] {
        let log = Program::new(SOURCE, &["-w"]).expression(expression).expression("plain").errors();
        assert!(log.starts_with("__nv_name_map(2): error: ") && log.contains(message), "{expression}: {log}");
    }
}

#[test]
fn static_names_differ_between_relocatable_units() {
    let names = |unit| {
        let program = Program::new(SOURCE, &["-rdc=true"]).named(unit).expression("s").expression("&sv");
        program.compile().outcome.unwrap().lowered_names
    };
    assert!(names("a.cu").iter().zip(names("b.cu")).all(|(first, second)| *first != second));
}
