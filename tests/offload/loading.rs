//! Bundles in our loader and in the stand-in runtime.

use crate::shell::Shell;

const GPUS: [(&str, &str); 2] = [("gfx1100", "1100\n"), ("gfx942", "942\n")];

fn with_loaders() -> Shell {
    let shell = Shell::with_code_objects();
    shell.run("cc @tests/offload/load.c -o cuda -L @target/dist/lib -lcuda");
    shell.run("cc @tests/offload/load.c -o hip -DHIP -L @target/release -lamdhip64");
    shell
}

/// Gives the standard error.
fn assert_prints(shell: &Shell, gpu: &str, line: &str, wanted: &str) -> String {
    let output = shell.on(gpu, line);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{line} on {gpu}: {errors}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), wanted, "{line} on {gpu}: {errors}");
    errors.into()
}

#[test]
fn each_gpu_gets_its_own_entry() {
    let shell = with_loaders();
    for format in ["bundle", "compressed", "offload"] {
        shell.run(&format!("redrtc bundle --format {format} -o {format} a.co b.co"));
        for (gpu, answer) in GPUS {
            assert_prints(&shell, gpu, &format!("./cuda {format}"), &answer.repeat(4));
            let through_hip = if format == "offload" { "error 200\n" } else { answer };
            assert_prints(&shell, gpu, &format!("./hip {format}"), through_hip);
        }
    }
    for (gpu, answer) in GPUS {
        assert_prints(&shell, gpu, "./cuda @tests/offload/stored/answer.hipfb", &answer.repeat(4));
    }
}

#[test]
fn another_gpu_gets_a_rebuild_or_the_list_of_targets() {
    let shell = with_loaders();
    shell.run("redrtc bundle -o ours b.co");
    assert_prints(&shell, "gfx1100", "./cuda ours", &"942\n".repeat(4));
    assert_prints(&shell, "gfx1100", "./hip ours", "error 209\n");

    shell.run("llvm-objcopy --remove-section=.redrtc b.co bare.co");
    shell.run("redrtc bundle -o foreign bare.co");
    let errors = assert_prints(&shell, "gfx1100", "./cuda foreign", &"error 209\n".repeat(4));
    assert!(errors.contains("no code for gfx1100") && errors.contains("for gfx942"), "{errors}");

    shell.run("redrtc bundle --format compressed -o small a.co");
    shell.write("cut", &shell.read("small")[..200]);
    assert_prints(&shell, "gfx1100", "./cuda cut", &"error 200\n".repeat(4));
}

#[test]
fn a_program_runs_the_bundle_that_is_linked_into_it() {
    let shell = Shell::new();
    shell.run("redrtc compile --arch gfx1100 --arch gfx942 @examples/embedded.cu");
    shell.run("redrtc wrap --kind hip -o kernels.o embedded.hipfb");
    shell.run("cc -Wall -Wextra -Werror @examples/embedded.c kernels.o -o embedded -L @target/release -lamdhip64");
    let wanted = format!("last value {}, total {}\n", 3 * 127, 1000 + 3 * (0..128).sum::<i32>());
    for (gpu, _) in GPUS {
        assert_eq!(assert_prints(&shell, gpu, "./embedded", &wanted), "");
    }
}
