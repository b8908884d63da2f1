//! The state behind a handle of `cuLinkCreate` or `hiprtcLinkCreate`.

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::reports::Reports;
use super::{Request, changes_code};
use crate::image::Image;
use crate::linker::{LinkError, LinkOptions, Linker};
use crate::mapping::{JitName, Status};
use crate::target::Target;
use crate::worker::protocol::{Language, LinkInput};

/// An input as a C caller gives it.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    Data { name: Option<&'a CStr>, bytes: &'a [u8] },
    File(&'a CStr),
}

impl Input<'_> {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Data { name: Some(name), .. } | Self::File(name) if !name.is_empty() => name.to_string_lossy().into(),
            _ => "(unnamed input)".into(),
        }
    }

    /// `kind` is the type that the caller says it has, and `own` are the options of this input alone.
    pub(crate) fn add_to(self, linker: &mut Linker, kind: &JitName, own: &LinkOptions) -> Result<(), LinkError> {
        let first = linker.units.len();
        match self {
            _ if kind.status == Status::Refused => {
                let why = format_args!("{}: its input type is not supported. {}", self.name(), kind.note);
                Err(linker.fail(LinkError::InvalidInput, why))
            }
            Self::Data { bytes, .. } => linker.add(&self.name(), bytes),
            Self::File(path) => linker.add_file(Path::new(OsStr::from_bytes(path.to_bytes()))),
        }?;
        // Some callers repeat the options of the link.
        let has_own = changes_code(own) && *own != linker.options;
        let options = if has_own { own.clone() } else { LinkOptions::default() };
        let options = LinkOptions { debug_info: options.debug_info.or(linker.options.debug_info), ..options };
        // Callers expect the errors of PTX from the call that adds it.
        let is_due = |unit: &LinkInput| has_own || (unit.language == Language::Ptx && !unit.on_demand);
        let units = linker.units.split_off(first).into_iter();
        let units = units.map(|unit| if is_due(&unit) { build_alone(linker, unit, &options) } else { Ok(unit) });
        let units: Vec<_> = units.collect::<Result<_, _>>()?;
        linker.units.extend(units);
        Ok(())
    }
}

/// A relocatable link of one unit, whose logs go to `linker`.
fn build_alone(linker: &mut Linker, unit: LinkInput, options: &LinkOptions) -> Result<LinkInput, LinkError> {
    let mut alone = Linker::new(linker.target.clone(), LinkOptions { relocatable: true, ..options.clone() });
    alone.units.push(LinkInput { on_demand: false, ..unit.clone() });
    let image = alone.complete();
    linker.info_log += &alone.info_log;
    linker.error_log += &alone.error_log;
    Ok(LinkInput { language: Language::Bitcode, bytes: image?.content().into(), ..unit })
}

/// A failed call, and what it added to the error log.
type Outcome<T> = Result<T, (LinkError, String)>;

pub(crate) struct Session {
    linker: Linker,
    reports: Reports,
    time: Duration,
    /// Callers keep pointers to them until the state is destroyed.
    images: Vec<Image>,
}

impl Session {
    pub(crate) fn new(target: Target, Request { options, reports }: Request) -> Self {
        reports.write("", "", Duration::ZERO);
        Self { linker: Linker::new(target, options), reports, time: Duration::ZERO, images: Vec::new() }
    }

    /// `own` are the options of this input alone.
    pub(crate) fn add(&mut self, input: Input, kind: &JitName, own: Request) -> Outcome<()> {
        let (info, errors, time) = (self.linker.info_log.len(), self.linker.error_log.len(), self.time);
        let outcome = self.step(|linker| input.add_to(linker, kind, &own.options));
        own.reports.write(&self.linker.info_log[info..], &self.linker.error_log[errors..], self.time - time);
        outcome
    }

    pub(crate) fn complete(&mut self) -> Outcome<&[u8]> {
        let image = self.step(Linker::complete)?;
        self.images.push(image);
        Ok(self.images[self.images.len() - 1].bytes())
    }

    /// Whether the caller has a buffer for errors.
    pub(crate) fn takes_errors(&self) -> bool {
        self.reports.takes_errors()
    }

    fn step<T>(&mut self, work: impl FnOnce(&mut Linker) -> Result<T, LinkError>) -> Outcome<T> {
        let (start, earlier) = (Instant::now(), self.linker.error_log.len());
        let outcome = work(&mut self.linker);
        self.time += start.elapsed();
        self.reports.write(&self.linker.info_log, &self.linker.error_log, self.time);
        outcome.map_err(|error| (error, self.linker.error_log[earlier..].trim_end().into()))
    }
}
