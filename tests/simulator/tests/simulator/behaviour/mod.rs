//! The stand-in answers a client as AMD's runtime does. `hip-6.3.3.txt` is that runtime's output, on rocjitsu.

use crate::gpu::{clang, compile};

#[test]
fn the_stand_in_answers_as_the_real_runtime() {
    let folder = tempfile::tempdir().unwrap();
    let (client, image) = (folder.path().join("client"), folder.path().join("image"));
    clang(include_str!("client.c"), &[], &client);
    std::fs::write(&image, compile(include_str!("../kernels/runtime.c"), "gfx1100", &["-O2"])).unwrap();
    let library = std::env::current_exe().unwrap().with_file_name("libamdhip64.so");
    let mut command = std::process::Command::new(client);
    let output = command.args([library, image]).env("REDRTC_SIMULATOR_ARCH", "gfx1100").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), include_str!("hip-6.3.3.txt"));
}
