//! Runs one C client on AMD's libhiprtc and on ours, and compares what it prints.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use object::{Object, ObjectSymbol};

use crate::support::{amd, build, command, ours, printed};

#[test]
fn a_client_sees_what_it_sees_on_amd_s_library() {
    let folder = tempfile::tempdir().unwrap();
    let program = build("conformance.c", &[amd().join("libhiprtc.so.6")], folder.path());
    let [theirs, ours] = [amd(), ours()].map(|libraries| {
        // AMD's library also writes messages to standard error. Neither may find a GPU.
        let mut client = command(&program);
        let output = client.env("LD_LIBRARY_PATH", libraries).env("ROCR_VISIBLE_DEVICES", "-1").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    });
    let (theirs, ours) = (observations(&theirs), observations(&ours));
    assert!(theirs.keys().eq(ours.keys()));

    let rows = include_str!("differences.txt").lines().filter(|line| !line.starts_with('#'));
    let mut intended: BTreeMap<_, _> =
        rows.map(|row| row.rsplit_once(" | ").and_then(|(row, _reason)| row.split_once(" | ")).unwrap()).collect();
    let mut faults = String::new();
    for ((name, theirs), ours) in theirs.into_iter().zip(ours.into_values()) {
        if !intended.remove(name).map_or(ours == theirs, |expected| ours != theirs && ours.starts_with(expected)) {
            faults += &format!("{name}\n    AMD:    {theirs}\n    redrtc: {ours}\n");
        }
    }
    assert!(faults.is_empty() && intended.is_empty(), "{faults}never observed: {intended:?}");
}

#[test]
fn bad_handles_and_unknown_targets_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    let program = build("conformance.c", &[ours().join("libhiprtc.so")], folder.path());
    let outputs = format!("outputs: 4{}", " [4 4 untouched exact=1 found=0]".repeat(3));
    let target =
        "unknown target: 6 [0 0 empty exact=1 found=0] [4 4 untouched exact=1 found=0] [0 0 some exact=1 found=1]";
    let expected = format!("{outputs}\n4 4 0\n{outputs}\n4 4 4\n{outputs}\n4 4 4\n3 3\n{target}\n");
    assert_eq!(printed(command(program).arg("handles").env("LD_LIBRARY_PATH", ours())), expected);
}

#[test]
fn both_versions_export_amd_s_functions_and_no_more() {
    let expected = exports(&amd().join("libhiprtc.so.6"), "hiprtc");
    assert_eq!(expected.len(), 18);
    for soname in ["libhiprtc.so.6", "libhiprtc.so.7"] {
        assert_eq!(exports(&ours().join(soname), ""), expected);
    }
}

fn observations(output: &str) -> BTreeMap<&str, &str> {
    let pairs: BTreeMap<_, _> = output.lines().map(|line| line.split_once(": ").expect(line)).collect();
    assert_eq!(pairs.len(), output.lines().count(), "two observations have one name");
    pairs
}

fn exports(library: &Path, prefix: &str) -> BTreeSet<String> {
    let bytes = fs::read(library).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let defined = file.dynamic_symbols().filter(|symbol| symbol.section_index().is_some());
    defined.map(|symbol| symbol.name().unwrap().to_owned()).filter(|name| name.starts_with(prefix)).collect()
}
