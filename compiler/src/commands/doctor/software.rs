//! The settings in effect, ROCm, the device libraries and the cache.

use std::path::Path;
use std::{env, fs, io};

use redrtc::worker::protocol::Folders;

use super::report::Report;
use crate::backend::libraries::installed_ocml;
use crate::llvm::Context;

/// Shown besides our own. They are named one by one, since an unknown variable could hold a secret.
const AMD_SETTINGS: [&str; 12] = [
    "ROCM_PATH",
    "ROCM_ROOT",
    "ROCM_HOME",
    "HIP_VISIBLE_DEVICES",
    "CUDA_VISIBLE_DEVICES",
    "ROCR_VISIBLE_DEVICES",
    "GPU_DEVICE_ORDINAL",
    "HSA_OVERRIDE_GFX_VERSION",
    "HSA_XNACK",
    "HSA_ENABLE_SDMA",
    "HIP_LAUNCH_BLOCKING",
    "AMD_SERIALIZE_KERNEL",
];
/// These list the user's folders, so their values are not shown.
const PATH_LISTS: [&str; 4] = ["LD_LIBRARY_PATH", "LD_PRELOAD", "LD_AUDIT", "REDRTC_RUN_LIBRARIES"];

pub fn describe(report: &mut Report) {
    report.line("settings", settings());
    let Folders { rocm, cache, .. } = Folders::current();
    report.line("ROCm", rocm.as_deref().map_or("none".into(), describe_rocm));
    let used = match installed_ocml(&Context::new(), rocm.as_deref()) {
        Some(Ok(_)) => "ocml of that ROCm".into(),
        Some(Err(why)) => format!("the built-in ocml, as ROCm's cannot be read: {why}"),
        None => "the built-in ocml".into(),
    };
    report.line("device libraries", used);

    let Some(cache) = cache else {
        return report.problem("there is no cache folder, which slows compiles", "name one in REDRTC_CACHE");
    };
    report.line("cache", format!("{}, {} MiB", cache.display(), bytes_in(&cache).unwrap_or(0).div_ceil(1 << 20)));
    if let Err(why) = fs::create_dir_all(&cache).and_then(|()| tempfile::tempfile_in(&cache)) {
        let what = format!("the cache {} cannot be written, which slows compiles: {why}", cache.display());
        report.problem(what, "make it writable, or name another folder in REDRTC_CACHE");
    }
}

fn settings() -> String {
    let shown = env::vars_os().filter(|(_, value)| !value.is_empty()).filter_map(|(name, value)| {
        let name = name.to_str()?;
        if PATH_LISTS.contains(&name) {
            return Some(format!("{name} is set"));
        }
        (name.starts_with("REDRTC_") || AMD_SETTINGS.contains(&name)).then(|| format!("{name}={}", value.display()))
    });
    let mut lines: Vec<String> = shown.collect();
    lines.sort();
    if lines.is_empty() { "none".into() } else { lines.join("\n") }
}

fn describe_rocm(folder: &Path) -> String {
    match fs::read_to_string(folder.join(".info/version")) {
        Ok(version) => format!("{} in {}", version.trim(), folder.display()),
        Err(_) if folder.is_dir() => format!("in {}", folder.display()),
        Err(_) => format!("not in {}", folder.display()),
    }
}

fn bytes_in(folder: &Path) -> io::Result<u64> {
    let size = |entry: fs::DirEntry| match entry.metadata()? {
        found if found.is_dir() => bytes_in(&entry.path()),
        found => Ok(found.len()),
    };
    Ok(fs::read_dir(folder)?.filter_map(|entry| entry.and_then(size).ok()).sum())
}
