//! What NVRTC's options mean, once the tables have turned them into the core's.

use redrtc::mapping::{ASSEMBLER_OPTIONS, Argument, Effect, Flag, OPTIONS, Status};
use redrtc::nvrtc::parse_options;
use redrtc::options::{DebugInfo, Macro, Options, Severity};

fn parse(options: &[&str]) -> Options {
    parse_options(options).unwrap().0
}

fn uses(flag: &Flag) -> Vec<String> {
    let values = match flag.takes {
        Argument::Nothing => return vec![flag.long_name().into()],
        Argument::Boolean => vec!["true", "false"],
        Argument::Integer | Argument::Numbers => vec!["2"],
        Argument::OneOf | Argument::SomeOf => flag.values.iter().map(|choice| choice.value).collect(),
        Argument::Any if flag.effect == Some(Effect::Assembler) => vec!["-v"],
        Argument::Any => vec!["sm_90"],
    };
    values.into_iter().map(|value| format!("{}={value}", flag.long_name())).collect()
}

#[test]
fn each_row_does_what_its_status_says() {
    let plain = parse(&["-arch=sm_80"]);
    let rows = OPTIONS.rows().iter().map(|flag| ("", flag));
    for (prefix, flag) in rows.chain(ASSEMBLER_OPTIONS.rows().iter().map(|flag| ("-Xptxas=", flag))) {
        let mut outcomes =
            uses(flag).into_iter().map(|text| parse_options(&["-arch=sm_80", &format!("{prefix}{text}")]));
        let holds = match flag.status {
            Status::Ignored => outcomes.all(|outcome| outcome.unwrap().0 == plain) && !flag.note.is_empty(),
            Status::Refused => outcomes.all(|outcome| outcome.unwrap_err().to_string().ends_with(flag.note)),
            Status::Translated => {
                let changes = outcomes.filter(|outcome| outcome.as_ref().unwrap().0 != plain).count();
                let restates_default = ["--device-w", "--dopt"].contains(&flag.long_name());
                changes > 0
                    || restates_default
                    || matches!(flag.effect, Some(Effect::TimeTable | Effect::TimeTrace | Effect::ReportPch))
            }
        };
        assert!(holds, "{prefix}{}", flag.long_name());
    }
}

#[test]
fn explicit_options_win_over_those_that_imply_them() {
    for options in
        [["-ftz=false", "-prec-div=true", "-use_fast_math"], ["-use_fast_math", "-ftz=false", "-prec-div=true"]]
    {
        let float = parse(&options).float;
        assert!(float.fast_functions && !float.precise_sqrt && float.precise_division && !float.flush_denormals);
    }
    assert_eq!(parse(&["-G"]).code.optimisation, 0);
    let code = parse(&["-dopt=on", "-G", "-lineinfo"]).code;
    assert_eq!((code.optimisation, code.debug_info), (3, DebugInfo::Full));
}

#[test]
fn a_capability_and_a_target_go_together() {
    let (options, target) = parse_options(&["-arch=gfx90a:xnack-", "--gpu-architecture", "sm_90a"]).unwrap();
    assert_eq!((options.source.capability, options.source.capability_suffix), (90, Some('a')));
    assert_eq!(target.unwrap().to_string(), "gfx90a:xnack-");
    assert_eq!(parse_options(&["-arch=gfx900", "-arch=gfx942"]).unwrap().1.unwrap().processor, "gfx942");
    assert_eq!(parse(&["-arch=gfx1100"]).source.capability, 80);
}

#[test]
fn values_stay_text() {
    let options = parse(&["-D", "-fgpu-rdc", "-D A={} b", "-UA", "-I a b=c", "-diag-suppress=177,550"]);
    let macros = [Macro::Define("-fgpu-rdc".into()), Macro::Define("A={} b".into()), Macro::Undefine("A".into())];
    assert_eq!(options.source.macros, macros);
    assert_eq!(options.source.include_paths, [std::path::Path::new("a b=c")]);
    assert_eq!(options.diagnostics.severities, [(177, Severity::Suppressed), (550, Severity::Suppressed)]);
    assert!(!options.code.relocatable);
}

#[test]
fn the_core_names_an_option_that_it_does_not_know() {
    for option in ["-fnonsense", "-std=c++98", "--cuda-version=13", "--offload-arch=gfx1"] {
        let mut program = redrtc::Program::new("a.cu", "");
        assert_eq!(program.compile(&[option]), Err(redrtc::Error::InvalidOption));
        assert!(program.log().contains(option.rsplit('=').next().unwrap()), "{}", program.log());
    }
}
