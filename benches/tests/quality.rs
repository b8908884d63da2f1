//! Code quality does not depend on the machine, so its goals are a test.

use std::process::Command;

#[test]
fn our_code_is_as_good_as_hiprtcs() {
    let output = Command::new(env!("CARGO_BIN_EXE_bench")).args(["--rows", "quality"]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let goals: Vec<_> = report.lines().filter(|line| line.starts_with("| Code for ")).collect();
    assert_eq!(goals.len(), 8, "{report}");
    assert!(goals.iter().all(|goal| goal.ends_with("| yes |")), "{report}");
}

#[test]
fn tuned_kernels_give_the_results_of_their_ports_and_meet_their_goals() {
    let output = Command::new(env!("CARGO_BIN_EXE_bench")).args(["--rows", "tuned"]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let goals: Vec<_> = report.lines().filter(|line| line.starts_with("| Tuned ")).collect();
    assert_eq!(goals.len(), 9, "{report}");
    assert!(goals.iter().all(|goal| goal.ends_with("| yes |")), "{report}");
}
