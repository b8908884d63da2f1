//! Puts a run's figures into `docs/performance.md`.

use std::{fs, thread};

use redrtc_harness::paths;

use crate::Result;

const START: &str = "<!-- make bench writes from here -->\n";
const END: &str = "<!-- to here -->\n";

pub fn rewrite(tables: &str, plot: &str) -> Result<()> {
    let file = paths::root().join("docs/performance.md");
    let page = fs::read_to_string(&file)?.replace("\r\n", "\n");
    let around = page.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) = around.ok_or("docs/performance.md has lost the comments that mark its figures")?;
    let figures = format!("{}\n\n![The times of the table below](performance.svg)\n\n{tables}", machine()?);
    fs::write(file.with_extension("svg"), plot)?;
    Ok(fs::write(file, format!("{before}{START}\n{figures}\n{END}{after}"))?)
}

fn machine() -> Result<String> {
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let model = processors.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    let cores = thread::available_parallelism()?;
    Ok(format!("Measured in one run on {cores} cores of this processor: {}.", model.unwrap_or("unnamed")))
}
