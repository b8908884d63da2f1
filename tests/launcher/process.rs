//! The program under `redrtc run` lives and ends as it would without it.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use redrtc_harness::paths;

use crate::support::{build, install, ours, outcome, printed, redrtc_of, run, scratch};

#[test]
fn the_program_keeps_its_arguments_process_status_and_signals() {
    assert_eq!(printed(run("printf").args(["[%s]", "--help", "--", "", "a b"])), "[--help][--][][a b]");
    assert_eq!(outcome(run("sh").args(["-c", "exit 42"])).0, Some(42));
    let child = run("sh").args(["-c", "echo $$; kill -PIPE $$"]).stdout(Stdio::piped()).spawn().unwrap();
    let (id, output) = (child.id(), child.wait_with_output().unwrap());
    assert_eq!((output.stdout, output.status.signal()), (format!("{id}\n").into_bytes(), Some(libc::SIGPIPE)));
}

#[test]
fn a_program_that_cannot_start_gives_the_shells_status() {
    for (program, status) in [("no-such-program", 127), ("/dev/null", 126)] {
        let (found, text) = outcome(&mut run(program));
        assert!(found == Some(status) && text.starts_with(&format!("redrtc: cannot run {program}: ")), "{text}");
    }
}

#[test]
fn the_users_own_settings_stay_and_a_second_run_adds_nothing() {
    let folder = scratch();
    let audit = build("bystander.c", folder.path().join("audit.so"), &[&"-shared", &"-DAUDIT"]);
    let tunables = "glibc.rtld.optional_static_tls=9000";
    let mut twice = run(paths::dist("bin/redrtc"));
    twice.args(["run", "--", "printenv", "LD_AUDIT", "LD_LIBRARY_PATH", "GLIBC_TUNABLES"]);
    twice.env("LD_AUDIT", &audit).env("LD_LIBRARY_PATH", "/first::/second").env("GLIBC_TUNABLES", tunables);
    let audits = format!("{}:{}", audit.display(), ours("libredrtc-audit.so"));
    let expected = format!("audited\naudited\naudited\n{audits}\n{}:/first::/second\n{tunables}", ours(""));
    assert_eq!(printed(&mut twice), expected);
}

#[test]
fn an_empty_library_path_does_not_come_to_mean_the_current_folder() {
    assert_eq!(printed(run("printenv").arg("LD_LIBRARY_PATH").env("LD_LIBRARY_PATH", "")), ours(""));
}

#[test]
fn an_allocators_thread_local_storage_still_fits() {
    let folder = scratch();
    let allocator = build("bystander.c", folder.path().join("allocator.so"), &[&"-shared"]);
    let program = build("open.c", folder.path().join("open"), &[&allocator, &"-ldl"]);
    assert_eq!(printed(run(program).args(["nvrtcVersion", "libnvrtc.so.12"])), ours("libnvrtc.so.12"));
}

#[test]
fn the_audit_library_needs_nothing_and_hooks_no_calls() {
    let mut readelf = Command::new("readelf");
    let listing =
        printed(readelf.args(["-W", "--dynamic", "--dyn-syms", "--segments"]).arg(ours("libredrtc-audit.so")));
    let mut hooks: Vec<_> = listing.split_whitespace().filter(|word| word.starts_with("la_")).collect();
    hooks.sort();
    assert_eq!(hooks, ["la_objopen", "la_objsearch", "la_version"]);
    assert!(!listing.contains("NEEDED") && !listing.contains(" TLS "), "{listing}");
}

#[test]
fn an_installation_that_cannot_work_says_why() {
    let folder = scratch();
    let long = "x".repeat(250);
    for (name, cause) in [("a:b", "has a ':'"), ("$LIB", "has a '$'"), (&long, "too long"), ("torn", "is missing")] {
        let moved = folder.path().join(name);
        install(&moved);
        if name == "torn" {
            fs::remove_file(moved.join("lib/libnvrtc.so.12")).unwrap();
        }
        let (status, text) = outcome(&mut redrtc_of(&moved, &["run", "--", "true"]));
        assert!(status == Some(1) && text.contains(cause), "{text}");
    }
}
