//! What an application outlives. `faults.c`, `loading.c` and `stress.c` have the checks.

use std::path::PathBuf;
use std::process::Command;

use redrtc_harness::paths;

use crate::support::{LIBRARY, built, client, files_in, fixture, greedy_source, guest, run};

fn check(name: &str) -> Command {
    guest("faults.c", name)
}

/// Runs `loading.c`, which is not linked to the library.
fn load(steps: &[&str]) {
    let step = |name: &&str| match *name {
        "redrtc" => format!("redrtc={}", paths::dist(LIBRARY).display()),
        "hiprtc" => format!("hiprtc={}", paths::package("hip/lib/libhiprtc.so").display()),
        "llvm" => format!("llvm={}", paths::llvm("../lib/libLLVM.so").display()),
        other => other.into(),
    };
    let program = built("loading.c", &[]);
    run(client(&program, &PathBuf::new()).env("AMD_COMGR_CACHE", "0").args(steps.iter().map(step)), "");
}

#[test]
fn a_worker_that_is_killed_at_work_fails_that_compile_only() {
    let log = run(check("killed").env("SOURCE", greedy_source()), "");
    assert!(log.contains("SIGKILL") && log.contains("out of memory"), "{log}");
}

#[test]
fn a_worker_that_gets_no_memory_fails_that_compile_only() {
    let log = run(check("out_of_memory").env("SOURCE", greedy_source()), "");
    assert!(log.starts_with("NVRTC_ERROR_INTERNAL_ERROR") && log.contains("memory"), "{log}");
}

#[test]
fn idle_and_busy_workers_end_with_the_application() {
    run(check("no_orphans").env("SOURCE", greedy_source()).env("REDRTC_WORKER_IDLE", "1000"), "");
}

#[test]
fn a_child_that_is_forked_among_busy_threads_compiles() {
    run(&mut check("fork_among_threads"), "");
}

#[test]
fn descriptors_that_the_application_closed_and_reused_are_left_alone() {
    run(&mut check("closed_descriptors"), "");
}

#[test]
fn there_is_no_signal_handler_and_no_thread() {
    let printed = run(&mut check("signals"), "");
    let (before, after) = printed.split_once("--\n").unwrap();
    assert_eq!((before, before.lines().count()), (after, 4));
}

#[test]
fn stale_and_null_handles_are_invalid_programs() {
    run(&mut check("stale_handles"), "");
}

#[test]
fn the_library_can_be_closed_and_opened_again() {
    load(&["redrtc", "close", "redrtc", "close"]);
}

#[test]
fn another_llvm_and_amds_comgr_work_before_and_after_it() {
    for other in ["llvm", "hiprtc"] {
        load(&[other, "redrtc", other]);
        load(&["redrtc", other, "redrtc"]);
    }
}

#[test]
fn no_folder_has_to_be_writable() {
    let mut command = check("compiles");
    command.env_remove("REDRTC_CACHE").env_remove("XDG_CACHE_HOME").current_dir("/proc");
    run(command.env("HOME", "/proc/missing").env("TMPDIR", "/proc/missing"), "");
}

#[test]
fn only_the_cache_is_left_behind() {
    let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for temporary in [folder.path().to_owned(), folder.path().join("missing")] {
        let mut command = check("signals");
        command.current_dir(&folder).env("HOME", folder.path()).env("TMPDIR", temporary);
        run(command.env("REDRTC_CACHE", cache.path().join("redrtc")), "");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_full_disk_costs_time_only() {
    let (full_disk, cache) = (built("full_disk.c", &["-shared", "-fPIC"]), tempfile::tempdir().unwrap());
    let command = || {
        // The worker has to store this source's prelude.
        let mut command = check("recovers");
        command.env("SOURCE", "// <mma.h>");
        command.env("REDRTC_CACHE", cache.path().join("redrtc")).env("LD_PRELOAD", &full_disk);
        command
    };
    let (script, worker) = (fixture("preloaded-worker.sh"), paths::dist("bin/redrtc"));
    let printed =
        run(command().env("REDRTC_WORKER", script).env("WORKER_PRELOAD", &full_disk).env("REAL_WORKER", worker), "");
    assert!(printed == "NVRTC_SUCCESS\n" && cache.path().join("redrtc/preludes").exists(), "{printed}");
    assert_eq!(files_in(cache.path()), [] as [PathBuf; 0]);
    // Results are the application's to write.
    run(&mut command(), "");
    assert_eq!(files_in(&cache.path().join("redrtc/results")), [] as [PathBuf; 0]);
}

#[test]
fn threads_get_the_bytes_of_a_series_while_workers_are_killed() {
    println!("{}", run(&mut guest("stress.c", ""), ""));
}

#[test]
fn valgrind_finds_no_fault_and_no_leak() {
    let valgrind = |program, argument| {
        let mut command = client("valgrind".as_ref(), &paths::dist("lib"));
        command.args(["-q", "--error-exitcode=9", "--leak-check=full", "--show-possibly-lost=no"]);
        run(command.arg("--errors-for-leak-kinds=definite").arg(program).arg(argument), "")
    };
    valgrind(built("faults.c", &[]), PathBuf::from("stale_handles"));
    let printed = valgrind(built("../../examples/saxpy.c", &[]), paths::simulator());
    assert!(printed.contains("results are right"), "{printed}");
}
