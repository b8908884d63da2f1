//! Builds one C client against NVIDIA's library, runs it on theirs and on ours, and compares what it prints.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use object::{Object, ObjectSymbol};
use redrtc::mapping::{Argument, Flag, LIBRARIES, OPTIONS, Status};
use redrtc_harness::paths;

use crate::support::{build, client, run};

/// Spellings that no row describes.
const ODD_OPTIONS: &[&str] = &[
    "-O3",
    "-g",
    "x",
    " ",
    " -w ",
    "-w -G",
    "--w",
    "-define-macro=X",
    "--define-macroX",
    "--define-macro X",
    "--D=X",
    "-DX",
    "-D X",
    "-Ix",
    "-I x",
    "-UX",
    "-includex",
    "--use-fast-math",
    "-arch sm_80",
    "-arch= sm_80",
    "-archsm_80",
    "-arch=native",
    "-arch=SM_80",
    "-arch=sm_080",
    "-arch=sm_35",
    "-arch=sm_90a",
    "-arch=compute_100f",
    "-arch=sm_101",
    "-ftz=TRUE",
    "-maxrregcount=-1",
    "-maxrregcount=0x20",
    "-std=c++98",
    "-std=gnu++17",
];

#[test]
fn version_11() {
    compare("libnvrtc.so.11.2", "nvrtc11/nvidia/cuda_nvrtc");
}

#[test]
fn version_12() {
    compare("libnvrtc.so.12", "nvrtc12/nvidia/cuda_nvrtc");
}

#[test]
fn version_13() {
    compare("libnvrtc.so.13", "nvrtc13/nvidia/cu13");
}

fn compare(soname: &str, package: &str) {
    let major = LIBRARIES.get(soname).unwrap().major();
    let (package, folder) = (paths::package(package), tempfile::tempdir().unwrap());
    let (theirs, ours) = (package.join("lib"), paths::dist("lib"));
    let flag = format!("-DMAJOR={major}");
    let program = build("conformance.c", &package.join("include"), &theirs.join(soname), folder.path(), &[&flag]);
    assert_eq!(exports(&ours.join(soname), ""), exports(&theirs.join(soname), "nvrtc"));

    let lists = OPTIONS.rows().iter().flat_map(option_lists).chain(ODD_OPTIONS.iter().map(|&list| list.into()));
    let input: String = lists.collect::<BTreeSet<_>>().into_iter().map(|list| list + "\n").collect();
    let [theirs, ours] = [theirs, ours]
        .map(|libraries| run(client(&program, &libraries).current_dir(&folder).env("LD_BIND_NOW", "1"), &input));
    let (theirs, ours) = (observations(&theirs), observations(&ours));
    assert!(theirs.keys().eq(ours.keys()));

    let mut intended = intended_differences(major);
    let mut faults = Vec::new();
    for ((name, theirs), ours) in theirs.into_iter().zip(ours.into_values()) {
        let as_intended = match intended.remove(name) {
            Some(expected) => ours != theirs && ours.starts_with(expected),
            None if is_refused_option(name, major) && theirs != "5 unknown" => ours == "5 refused",
            None => ours == theirs,
        };
        if !as_intended {
            faults.push(format!("{name}\n    NVIDIA: {theirs}\n    redrtc: {ours}\n"));
        }
    }
    assert!(faults.is_empty() && intended.is_empty(), "{}never observed: {intended:?}", faults.concat());
}

fn observations(output: &str) -> BTreeMap<&str, &str> {
    let pairs: BTreeMap<_, _> = output.lines().map(|line| line.split_once(": ").unwrap()).collect();
    assert_eq!(pairs.len(), output.lines().count(), "two observations have one name");
    pairs
}

fn intended_differences(major: u32) -> BTreeMap<&'static str, &'static str> {
    let rows = include_str!("differences.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|line| {
        let [versions, name, ours, _reason] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        versions.contains(&major.to_string()).then_some((name, ours))
    })
    .collect()
}

fn is_refused_option(observation: &str, major: u32) -> bool {
    let name = observation.strip_prefix("options ").and_then(|list| list.split(['=', '\t']).next());
    name.and_then(|name| OPTIONS.get(name)).is_some_and(|flag| flag.status == Status::Refused && flag.since <= major)
}

/// Each name with good and bad values, joined and apart, and twice.
fn option_lists(flag: &Flag) -> Vec<String> {
    let values = match flag.takes {
        Argument::Nothing => {
            return flag
                .names
                .iter()
                .flat_map(|name| [name.to_string(), format!("{name}=true"), format!("{name}\t{name}")])
                .collect();
        }
        Argument::Boolean => vec!["true", "false", "1"],
        Argument::Integer | Argument::Numbers => vec!["32", "32,64", "x"],
        Argument::OneOf | Argument::SomeOf => flag.values.iter().map(|choice| choice.value).chain(["x"]).collect(),
        Argument::Any => vec!["sm_80"],
    };
    let spellings = |name, value| {
        [format!("{name}={value}"), format!("{name}\t{value}"), format!("{name}={value}\t{name}={value}")]
    };
    flag.names.iter().flat_map(|name| values.iter().flat_map(move |value| spellings(*name, *value))).collect()
}

/// The functions and data that a library defines, of those that begin with `prefix`.
fn exports(library: &Path, prefix: &str) -> BTreeSet<String> {
    let bytes = fs::read(library).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let defined = file.dynamic_symbols().filter(|symbol| symbol.section_index().is_some());
    defined.map(|symbol| symbol.name().unwrap().to_owned()).filter(|name| name.starts_with(prefix)).collect()
}
