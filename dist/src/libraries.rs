//! Links the core's static archive into each library of `mapping/libraries.toml`.
//!
//! Cargo cannot: a `cdylib` has one soname, and ignores a version script of ours.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{self, Command};
use std::{env, fs};

use redrtc::mapping::{LIBRARIES, Library};

use crate::Result;

pub fn link_all(archive: &Path, installation: &Path) -> Result<()> {
    LIBRARIES.rows().iter().try_for_each(|library| link(library, archive, &installation.join(library.folder)))?;
    let scratch = installation.join(format!("lib/.{}", process::id()));
    fs::write(&scratch, redrtc::AUDIT_LIBRARY)?;
    Ok(fs::rename(scratch, installation.join("lib/libredrtc-audit.so"))?)
}

fn link(library: &Library, archive: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    // Files are renamed into place, so a running program keeps the library that it has.
    let scratch = folder.join(format!(".{}", process::id()));
    let script = scratch.with_extension("map");
    let exports = library.symbols();
    let version = library.symbol_version.unwrap_or_default();
    let aliases = library.aliases();
    let names: Vec<_> = exports.iter().chain(aliases.iter().map(|alias| &alias.0)).map(String::as_str).collect();
    fs::write(&script, format!("{version} {{ global: {}; local: *; }};\n", names.join("; ")))?;

    let initialiser = format!("redrtc_load_{}", library.soname);
    let compiler = env::var_os("CC").unwrap_or("cc".into());
    let status = Command::new(&compiler)
        .args(["-shared", "-o"])
        .arg(&scratch)
        .args(exports.iter().chain([&initialiser]).map(|name| format!("-Wl,--require-defined={name}")))
        .args(aliases.iter().map(|(alias, name)| format!("-Wl,--defsym={alias}={name}")))
        .arg(format!("-Wl,-soname={},-init={initialiser}", library.soname))
        .args(["-Xlinker", "--version-script", "-Xlinker"])
        .arg(&script)
        // `nodelete` keeps the pool of workers through a `dlclose`.
        .arg("-Wl,--gc-sections,--strip-debug,--as-needed,-Bsymbolic,-z,defs,-z,nodelete,-z,now,-z,noexecstack")
        .arg(archive)
        .args(["-lpthread", "-ldl", "-lm"])
        .status();
    fs::remove_file(script)?;
    if !status.map_err(|why| format!("cannot run the C compiler {compiler:?}: {why}"))?.success() {
        return Err(format!("linking {} failed", library.soname).into());
    }
    fs::rename(&scratch, folder.join(library.soname))?;
    for name in library.links {
        symlink(library.soname, &scratch)?;
        fs::rename(&scratch, folder.join(name))?;
    }
    Ok(())
}
