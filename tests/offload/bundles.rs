//! `redrtc bundle` and a repeated `--arch`, against LLVM's tools.

use redrtc::container::bundle::Entry;
use redrtc::container::{self, BundleId, PackError, Packing};
use redrtc::image::Image;
use redrtc::target::Target;

use crate::shell::Shell;

const TARGETS: &str = "hipv4-amdgcn-amd-amdhsa--gfx1100,hipv4-amdgcn-amd-amdhsa--gfx942";

fn assert_holds(shell: &Shell, names: [&str; 2]) {
    for (found, original) in names.into_iter().zip(["a.co", "b.co"]) {
        let original = Image::read(&shell.read(original)).unwrap();
        assert!([original.content(), original.bytes()].contains(&&shell.read(found)[..]), "{found}");
    }
}

fn listed(shell: &Shell, file: &str) -> String {
    let list = shell.run(&format!("redrtc bundle --list {file}"));
    list.lines().map(|line| line.split('\t').next().unwrap()).collect::<Vec<_>>().join(",")
}

#[test]
fn llvm_reads_what_we_write() {
    let shell = Shell::with_code_objects();
    for format in ["bundle", "compressed"] {
        shell.run(&format!("redrtc bundle --format {format} -o both a.co b.co"));
        let outputs = format!("--output={format}1 --output={format}2");
        shell.run(&format!("clang-offload-bundler --unbundle --type=o --input=both --targets={TARGETS} {outputs}"));
        assert_holds(&shell, [&format!("{format}1"), &format!("{format}2")]);
    }
    shell.run("redrtc bundle --format offload -o row both");
    shell.run("llvm-offload-binary row --image=file=1,arch=gfx1100,kind=hip --image=file=2,arch=gfx942,kind=hip");
    assert_holds(&shell, ["1", "2"]);
}

#[test]
fn we_read_what_llvm_writes() {
    let shell = Shell::with_code_objects();
    let inputs =
        format!("--targets=host-x86_64-unknown-linux-gnu,{TARGETS} --input=/dev/null --input=a.co --input=b.co");
    shell.run(&format!("clang-offload-bundler --type=o {inputs} --output=plain"));
    shell.run(&format!("clang-offload-bundler --type=o {inputs} --output=small --compress"));
    let image = "--image=triple=amdgcn-amd-amdhsa,kind=hip";
    shell.run(&format!("llvm-offload-binary -o row {image},file=a.co,arch=gfx1100 {image},file=b.co,arch=gfx942"));
    for file in ["plain", "small", "row"] {
        assert_eq!(listed(&shell, file), TARGETS);
        shell.run(&format!("redrtc bundle --extract -o parts {file}"));
        assert_holds(&shell, [&format!("parts/{file}-gfx1100.co"), &format!("parts/{file}-gfx942.co")]);
    }
}

#[test]
fn a_repeated_arch_and_the_text_form_make_bundles() {
    let shell = Shell::new();
    shell.run("redrtc compile --arch gfx1100 --arch gfx942 answer.cu -DANSWER=1");
    shell.run("redrtc link --arch gfx1100 --arch gfx942 answer.hipfb");
    shell.run("redrtc compile --arch gfx90a:xnack- -o text.ptx answer.cu -DANSWER=1");
    shell.run("redrtc bundle -o three a.hipfb text.ptx");
    assert_eq!(listed(&shell, "answer.hipfb"), TARGETS);
    assert_eq!(listed(&shell, "three"), format!("{TARGETS},hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-"));
}

#[test]
fn a_failure_names_its_cause_and_changes_no_file() {
    let shell = Shell::with_code_objects();
    let before = shell.read("a.co");
    shell.write("cut.co", &before[..500]);
    for (line, reason) in [
        ("bundle -o a.co a.co b.co", "would replace an input"),
        ("bundle -o a.co b.co b.co", "gfx942 is there twice"),
        ("bundle -o a.co b.co cut.co", "cut.co: the image is cut short"),
        ("bundle -o a.co answer.cu", "answer.cu: this is not"),
        ("link --arch gfx942 --arch gfx942 -o a.co b.co", "gfx942 is there twice"),
        ("link --arch gfx942 --arch gfx942:xnack+ -o a.co b.co", "overlap"),
        ("compile --arch gfx942 --arch gfx1100 -o a.co answer.cu", "did not compile for gfx942"),
        ("compile --arch gfx942 --arch gfx1100 -o a.ptx answer.cu", "no text form"),
    ] {
        shell.fails(&format!("redrtc {line}"), reason);
        assert_eq!(shell.read("a.co"), before);
    }
    assert_eq!(shell.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn a_table_that_hip_would_not_see_is_refused() {
    let entry = |number| {
        let mut id = BundleId::hip(&Target::parse("gfx942").unwrap());
        id.target.id = format!("gfx{number}");
        Entry { id, bytes: b"code" }
    };
    let entries: Vec<_> = (1000..1072).map(entry).collect();
    assert!(container::pack(&entries[..71], Packing::Bundle).is_ok());
    assert_eq!(container::pack(&entries, Packing::Bundle), Err(PackError::TableTooLong(4118)));
}
