//! The container formats: LLVM's tools read what we write, and damage gives errors.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use redrtc::container::bundle::{self, Entry};
use redrtc::container::compressed::{self, Method};
use redrtc::container::offload::{self, OffloadBinary};
use redrtc::container::{self, BundleId, ContainerError, Fit, Format, device_images};
use redrtc::linker::{LinkOptions, Linker};

use crate::tools::{Folder, HIP, as_version_1};

fn bundle_of(bytes: &[u8]) -> Vec<u8> {
    bundle::write(&[Entry { id: BundleId::hip(&"gfx90a:xnack-".parse().unwrap()), bytes }])
}

fn binary_of(image: &[u8]) -> OffloadBinary<'_> {
    let strings = [(c"triple", c"amdgcn-amd-amdhsa"), (c"arch", c"gfx942")].into();
    OffloadBinary { image_kind: 2, offload_kind: 4, flags: 0, strings, image }
}

/// `code` in each container whose length can be found.
fn written(code: &[u8]) -> Vec<Vec<u8>> {
    let bundle = bundle_of(code);
    let [zlib, zstd] = [Method::Zlib, Method::Zstd].map(|method| compressed::write(&bundle, method).unwrap());
    vec![offload::write(&binary_of(code)), bundle, as_version_1(&zlib), as_version_1(&zstd), zlib, zstd]
}

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folder = Folder::with(&[("a.hip", b"__attribute__((device)) int f() { return 1; } int g() { return 2; }")]);
    let hip = |output, flags| folder.make(output, &format!("{HIP} --offload-arch=gfx942 a.hip {flags} -o {output}"));
    let mut samples = written(&hip("a.bc", "-c -emit-llvm --cuda-device-only --no-gpu-bundle-output"));
    samples.extend([hip("old.o", "-c --no-offload-new-driver"), hip("new.o", "-c --offload-new-driver")]);
    samples.push(folder.make("a.a", "llvm-ar rc a.a old.o new.o"));
    samples
});

#[test]
fn llvms_tools_read_what_we_write() {
    let code = b"some code, some code";
    let files = written(code);
    let folder = Folder::with(&[("binary", &files[0])]);
    let extract = "llvm-offload-binary binary --image=file=out,triple=amdgcn-amd-amdhsa,arch=gfx942,kind=hip";
    assert_eq!(folder.make("out", extract), code);
    for (index, file) in files.iter().enumerate().skip(1) {
        folder.write("bundle", file);
        let flags = "--unbundle --type=o --input=bundle --targets=hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-";
        assert_eq!(folder.make(&format!("{index}"), &format!("clang-offload-bundler {flags} --output={index}")), code);
    }
}

#[test]
fn a_written_bundle_starts_with_the_host_and_aligns_its_code() {
    let file = bundle_of(b"code");
    assert!(bundle::read(&file).unwrap()[0].id.is_host());
    assert_eq!(&file[4096..], b"code");
}

#[test]
fn images_have_their_target_and_origin() {
    let images = device_images(SAMPLES.last().unwrap()).unwrap();
    let listed = images.iter().map(|image| {
        let origin: Vec<_> = image.origin.iter().map(ToString::to_string).collect();
        format!("{} for {}: {}", image.format, image.target.as_ref().unwrap(), origin.join(", "))
    });
    let expected = [
        "LLVM bitcode for gfx942: member old.o, entry hip-amdgcn-amd-amdhsa--gfx942",
        "LLVM bitcode for gfx942: member new.o, section .llvm.offloading, offload binary 0",
    ];
    assert_eq!(listed.collect::<Vec<_>>(), expected);
}

#[test]
fn ids_follow_hips_rules() {
    for (id, gpu, fit) in [
        ("hipv4-amdgcn-amd-amdhsa--gfx90a", "gfx90a:xnack+", Some(Fit::Processor(0))),
        ("hip-amdgcn-amd-amdhsa-gfx90a:xnack-", "gfx90a:sramecc+:xnack-", Some(Fit::Processor(1))),
        ("hip-amdgcn-amd-amdhsa-unknown-gfx90a:sramecc-:xnack-", "gfx90a:sramecc-:xnack-", Some(Fit::Processor(2))),
        ("hip-amdgcn-amd-amdhsa--gfx90a:xnack-", "gfx90a:xnack+", None),
        ("hip-amdgcn-amd-amdhsa--gfx90a:xnack-", "gfx90a", None),
        ("hip-amdgcn-amd-amdhsa--gfx1101", "gfx1100", None),
        ("hip-amdgcn-amd-amdhsa--gfx11-generic", "gfx1100", Some(Fit::Family(0))),
        ("hip-amdgcn-amd-amdhsa--gfx9-generic", "gfx90a", None),
        ("openmp-amdgcn-amd-amdhsa", "gfx942", Some(Fit::AnyProcessor)),
        ("hip-spirv64-amd-amdhsa--amdgcnspirv", "gfx942", None),
    ] {
        assert_eq!(BundleId::parse(id.as_bytes()).unwrap().target.fit(&gpu.parse().unwrap()), fit, "{id} on {gpu}");
    }
}

#[test]
fn ptx_is_told_by_its_first_directive() {
    for text in [".version 8.0\n.target sm_80", "\u{feff}// a\r\n/* b\r\n*/ .version 8.0\r\n.target sm_80\r\n\0"] {
        assert!(container::is_ptx(text.as_bytes()), "{text}");
    }
    assert_eq!(Format::of(b"; .version .target\ndeclare void @f()"), Format::IrText);
    assert_eq!(Format::of(b"// .version .target\nvoid f();"), Format::Unknown);
}

#[test]
fn small_files_cannot_ask_for_much_memory() {
    let mut file = compressed::write(&[0; 100_000], Method::Zlib).unwrap();
    assert_eq!(compressed::read(&file, 99_999), Err(ContainerError::TooLarge(99_999)));
    file[12..16].fill(0xff);
    assert_eq!(device_images(&file), Err(ContainerError::TooLarge(compressed::UNPACKED_LIMIT)));

    // The host's entry becomes a device's that covers the whole file.
    let mut file = bundle_of(b"code");
    let row = [0, file.len() as u64].map(u64::to_le_bytes);
    file[32..48].copy_from_slice(row.as_flattened());
    file[56] = b'g';
    assert!(device_images(&file).unwrap_err().to_string().contains("overlap"));

    let nested = (0..20).fold(b"code".to_vec(), |inner, _| offload::write(&binary_of(&inner)));
    assert!(device_images(&nested).unwrap_err().to_string().contains("nesting"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back_and_measured(code in prop::collection::vec(any::<u8>(), 0..300)) {
        for file in written(&code) {
            prop_assert_eq!(container::length(&|at| Some(*file.get(at).unwrap_or(&0xaa))), Ok(file.len()));
            let row = [&file[..], &[0; 8], &file].concat();
            let images: Vec<_> = device_images(&row).unwrap().into_iter().map(|image| image.bytes).collect();
            prop_assert_eq!(images, [&code[..], &code]);
        }
        let file = offload::write(&binary_of(&code));
        prop_assert_eq!(offload::read(&file), Ok(binary_of(&code)));
    }

    #[test]
    fn a_cut_file_is_an_error(cut: Index) {
        for file in SAMPLES.iter() {
            // It keeps the longest magic number.
            let length = 24 + cut.index(file.len() - 24);
            prop_assert!(device_images(&file[..length]).is_err(), "{} cut to {}", Format::of(file), length);
        }
    }

    #[test]
    fn damage_gives_an_error_or_no_more_code_than_there_was(place: Index, value: u8, width in 1..9_usize) {
        for file in SAMPLES.iter() {
            let code = device_images(file).unwrap().remove(0).bytes;
            // Headers and tables are at either end.
            for at in [place.index(file.len()), place.index(160), file.len() - 1 - place.index(900)] {
                let mut damaged = file.clone();
                damaged[at..].iter_mut().take(width).for_each(|byte| *byte = value);
                let images = device_images(&damaged);
                let mut linker = Linker::new("gfx942".parse().unwrap(), LinkOptions::default());
                prop_assert!(linker.add("damaged", &damaged).is_err() || images.is_ok());
                for image in images.unwrap_or_default() {
                    match Format::of(&damaged) {
                        Format::CompressedBundle => prop_assert_eq!(&image.bytes, &code),
                        _ => prop_assert!(image.bytes.len() <= file.len()),
                    }
                }
            }
        }
    }
}
