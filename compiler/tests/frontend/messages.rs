//! The shape of the log.

use std::fs;

use crate::program::{Program, Worker};

const UNDECLARED: &str = "__global__ void k() {\n\tif (true) x = 1;\n}\n";
const UNDECLARED_LOG: &str = "p.cu(2): error: identifier \"x\" is undefined\n  \tif (true) x = 1;\n  \t          ^\n\n\
                              1 error detected in the compilation of \"p.cu\".\n";

#[test]
fn an_error_has_its_place_its_line_and_a_count() {
    assert_eq!(Program::new(UNDECLARED, &[]).errors(), UNDECLARED_LOG);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    assert_eq!(Program::new(format!("\u{feff}{}", UNDECLARED.replace('\n', "\r\n")), &[]).errors(), UNDECLARED_LOG);
}

#[test]
fn bytes_that_are_not_text_stay_out_of_the_log() {
    let log = Program::new(b"/* \xff\0 */ __device__ int a = b;".as_slice(), &[]).errors();
    assert!(log.contains("\"b\" is undefined") && !log.contains('\0'), "{log}");
}

#[test]
fn brief_messages_leave_out_the_source() {
    assert!(!Program::new(UNDECLARED, &["--brief-diagnostics=true"]).errors().contains('^'));
}

#[test]
fn a_missing_header_ends_the_compile() {
    let program = Program::new("#include <a/b.h>\nnonsense", &["-Inowhere"]).header("a/b.h", "\n#include \"c.h\"");
    assert_eq!(
        program.errors(),
        "a/b.h(2): catastrophic error: cannot open source file \"c.h\"\n  #include \"c.h\"\n           ^\n\n\
         1 catastrophic error detected in the compilation of \"p.cu\".\nCompilation terminated.\n"
    );
    let log = Program::new("#include <cfloat>", &[]).errors();
    assert!(log.starts_with("p.cu(1): catastrophic error: could not open source file \"cfloat\" (no dir"), "{log}");
}

#[test]
fn warning_directives_come_before_the_error_that_ends_the_compile() {
    let log = Program::new("#include <h>\n#error it's over", &[]).header("h", "#warning USED \"h\"").errors();
    let messages: Vec<_> = log.split("\n\n").map(|message| message.lines().next().unwrap()).collect();
    assert_eq!(messages[0], "h(1): warning #1105-D: #warning directive: USED \"h\"");
    assert_eq!(messages[1], "p.cu(2): catastrophic error: #error directive: it's over");
}

#[test]
fn options_and_pragmas_decide_what_becomes_of_a_warning() {
    const UNUSED: &str = "__global__ void k() { int a; }\n";
    let log = Program::new(UNUSED, &[]).warnings();
    assert!(log.starts_with("p.cu(1): warning #177-D: variable \"a\" was declared but never referenced\n"), "{log}");
    Program::new(UNUSED, &["-w"]).is_clean();
    Program::new(UNUSED, &["--diag-suppress=177"]).is_clean();
    assert!(Program::new(UNUSED, &["--diag-error=177"]).errors().starts_with("p.cu(1): error: variable \"a\""));

    Program::new(format!("#pragma nv_diag_suppress declared_but_not_referenced\n{UNUSED}"), &[]).is_clean();
    let quiet = "#pragma nv_diagnostic push\n#pragma nv_diag_suppress 550, 177\n";
    Program::new(format!("{quiet}{UNUSED}"), &[]).is_clean();
    assert!(Program::new(format!("{quiet}#pragma nv_diagnostic pop\n{UNUSED}"), &[]).warnings().contains("#177-D"));
}

#[test]
fn some_warnings_wait_for_their_option() {
    let order = "struct A { int a, b; __device__ A() : b(1), a(2) {} };";
    Program::new(order, &[]).is_clean();
    assert!(Program::new(order, &["-Wreorder"]).warnings().contains("#1719-D"));
    assert!(Program::new(order, &["-Werror=reorder"]).errors().contains("member \"b\""));
    for store in ["*p = *f;", "*f = *p;"] {
        let source = format!("__global__ void k(int *p, float *f) {{ {store} }}");
        Program::new(source.as_str(), &[]).is_clean();
        assert!(Program::new(source, &["-Wconversion"]).warnings().contains("#2463-D"));
    }
}

#[test]
fn warnings_that_only_clang_has_are_left_out() {
    let source = "#pragma GCC diagnostic warning \"-Wparentheses\"\n__device__ int f();
                  __global__ void k(int *p) { int unused = f(); if (*p = p[1]) *p = 1 << 2 + 3; }";
    Program::new(source, &[]).is_clean();
}

#[test]
fn a_damaged_or_unusable_cache_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut program = Program::new(UNDECLARED, &[]);
    program.0.folders.cache = Some(folder.path().into());
    program.0.folders.cache_limit = 1 << 30;
    assert_eq!(Worker::start().ask(&program).log, UNDECLARED_LOG);
    let stored = fs::read_dir(folder.path().join("preludes")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(Worker::start().ask(&program).log, UNDECLARED_LOG);

    let mut bytes = fs::read(&stored).unwrap();
    bytes[100..20_000].fill(0x55);
    fs::write(&stored, &bytes).unwrap();
    assert_eq!(Worker::start().ask(&program).log, UNDECLARED_LOG);
    assert_ne!(fs::read(&stored).unwrap(), bytes);

    program.0.folders.cache = Some(stored);
    assert_eq!(Worker::start().ask(&program).log, UNDECLARED_LOG);
}
