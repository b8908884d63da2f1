//! Compiles units, links them and runs the result.

use std::process::Command;

use redrtc::image::Image;
use redrtc::image::metadata::{Kernel, Metadata};
use redrtc::linker::{LinkOptions, Linker};
use redrtc::nvrtc;
use redrtc::target::Target;
use redrtc_harness::api::{self, Device};
use redrtc_harness::job::{Data, Launch, LaunchMode};
use redrtc_harness::paths;
use redrtc_harness::platform::{Runtime, SIMULATED};

const SETTING: &str = "REDRTC_SIMULATOR_ARCH";

pub struct Gpu {
    pub processor: String,
    pub device: Box<dyn Device>,
}

/// Runs the calling test once for each simulated GPU. A process has one GPU, so the test is started again.
pub fn on_each_gpu<F: FnOnce(&Gpu)>(test: F) {
    if let Ok(processor) = std::env::var(SETTING) {
        return test(&Gpu { processor, device: api::open(&Runtime::Hip(paths::simulator())).unwrap() });
    }
    let name = std::any::type_name::<F>().trim_start_matches("linker::").trim_end_matches("::{{closure}}");
    for processor in SIMULATED {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env("ROCM_PATH", paths::package("hip"));
        let output = command.args(["--exact", name]).env(SETTING, processor).output().unwrap();
        let (text, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(text.contains("ok. 1 passed"), "on {processor}:\n{text}{errors}");
    }
}

impl Gpu {
    /// Runs `kernel(float *)` with one thread for each value.
    pub fn run(&self, image: &Image, values: &[f32]) -> Vec<f32> {
        self.try_run(image, values).unwrap()
    }

    pub fn try_run(&self, image: &Image, values: &[f32]) -> redrtc_harness::Result<Vec<f32>> {
        let (device, address) = (&self.device, self.upload(values));
        let function = device.function(device.load_module(image.bytes()).unwrap(), "kernel").unwrap();
        let launch = Launch {
            kernel: "kernel".into(),
            grid: [1; 3],
            block: [values.len() as u32, 1, 1],
            shared_bytes: 256,
            mode: LaunchMode::Plain,
            arguments: Data::default(),
            argument_offsets: vec![0],
        };
        device.launch(function, &launch, &address.to_le_bytes())?;
        let mut bytes = vec![0; size_of_val(values)];
        device.read(address, &mut bytes).unwrap();
        Ok(bytes.chunks(4).map(|value| f32::from_le_bytes(value.try_into().unwrap())).collect())
    }

    pub fn upload(&self, values: &[f32]) -> u64 {
        let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let address = self.device.allocate(bytes.len()).unwrap();
        self.device.write(address, &bytes).unwrap();
        address
    }

    pub fn link_and_run(&self, units: &[&[u8]], options: LinkOptions, values: &[f32]) -> Vec<f32> {
        self.run(&linked(&self.processor, units, options), values)
    }
}

/// A relocatable unit of CUDA C++.
pub fn cuda(source: &str, options: &[&str]) -> Vec<u8> {
    let mut program = nvrtc::Program::new(redrtc::Program::new("unit.cu", source));
    let outcome = program.compile(&[&["-rdc=true", "--gpu-architecture=gfx1100"], options].concat(), &mut || false);
    assert!(outcome.is_ok(), "{}", program.log());
    program.core().image().unwrap().bytes().into()
}

pub fn options(change: impl FnOnce(&mut LinkOptions)) -> LinkOptions {
    let mut options = LinkOptions::default();
    change(&mut options);
    options
}

/// The image and the information log, or the error log. The units are named `unit0`, `unit1` and so on.
pub fn link(processor: &str, units: &[&[u8]], options: LinkOptions) -> Result<(Image, String), String> {
    let mut linker = Linker::new(Target::parse(processor).unwrap(), options);
    let added = units.iter().enumerate().try_for_each(|(index, unit)| linker.add(&format!("unit{index}"), unit));
    let image = added.and_then(|()| linker.complete()).map_err(|_| linker.error_log().to_owned())?;
    Ok((image, linker.info_log().into()))
}

pub fn linked(processor: &str, units: &[&[u8]], options: LinkOptions) -> Image {
    link(processor, units, options).unwrap_or_else(|log| panic!("{log}")).0
}

#[track_caller]
pub fn assert_refused(processor: &str, units: &[&[u8]], options: LinkOptions, messages: &[&str]) {
    let log = link(processor, units, options).map(|_| ()).expect_err("the link should fail");
    assert!(messages.iter().all(|message| log.contains(message)) && !log.contains("internal error"), "{log}");
}

pub fn kernel(image: &Image, name: &str) -> Kernel {
    Metadata::read(image.content()).unwrap().kernels.into_iter().find(|kernel| kernel.name == name).unwrap()
}

pub fn section(image: &Image, name: &str) -> Vec<u8> {
    use object::{Object, ObjectSection};
    let file = object::File::parse(image.content()).unwrap();
    file.section_by_name(name).map(|section| section.data().unwrap().into()).unwrap_or_default()
}
