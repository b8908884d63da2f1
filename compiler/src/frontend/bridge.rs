//! The C boundary to clang. The `repr(C)` types mirror bridge/frontend.h.

use std::borrow::Cow;
use std::ffi::{CString, OsString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::{ptr, slice};

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use redrtc_core::job::{Dependencies, Lookup};
use redrtc_core::options::{DebugInfo, Options};

use super::diagnostics::{self, Reporter, Rule};
use super::disk::{Entry, Identity};
use super::files::Files;
use crate::llvm::{Context, Module};
use crate::log::{Excerpt, Log};

/// One run of clang.
pub struct Job<'a, 'f> {
    pub arguments: Vec<OsString>,
    pub dialect: Dialect<'a>,
    pub options: &'a Options,
    pub files: &'a mut Files<'f>,
}

/// How clang reads the source.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// As NVRTC does. The function makes the text that is read before the source, given clang's own.
    Nvrtc(&'a dyn Fn(&str) -> String),
    /// As HIP, with the arguments of clang's driver, and messages in clang's shape.
    Hip,
}

/// A diagnostic's severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum Level {
    Ignored,
    #[allow(dead_code, reason = "only clang makes notes")]
    Note,
    Remark,
    Warning,
    Error,
    Fatal,
}

/// What came of a job that asks for IR.
pub struct Run<'c> {
    /// `None` after an error.
    pub module: Option<Module<'c>>,
    pub lowered_names: Vec<String>,
    pub observed: Observed,
    pub error_in_instantiation: bool,
}

/// What the program used. Mirrors bridge/observe.cpp.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Observed {
    name: bool,
    clock: bool,
    /// Whether clang got to the end of the source, so that the other fields are complete.
    end: bool,
    /// Whether it names a function under `mma.h`. Only a run with errors looks for that.
    pub matrix_functions: bool,
    /// Whether a diagnostic `pop` found no `push`.
    pub unmatched_pop: bool,
    /// The size of the headers that it read.
    pub header_bytes: usize,
    /// A bit for each macro of the options that a header used. Several names share a bit.
    pub options_in_headers: u64,
}

impl Observed {
    /// Of the last run.
    pub fn take() -> Self {
        let mut observed = Self::default();
        redrtc_take_observed(&mut observed);
        observed
    }

    /// No precompiled header counts, as none is made of code that uses the name or the clock.
    pub fn dependencies(self, lookups: Vec<Lookup>) -> Dependencies {
        Dependencies {
            lookups,
            ignores_name: self.end && !self.name,
            is_unrepeatable: self.clock,
            ..Dependencies::default()
        }
    }
}

/// A diagnostic.
pub struct Message<'a> {
    pub level: Level,
    pub rule: Option<Rule>,
    pub text: Cow<'a, str>,
    pub file: Cow<'a, str>,
    /// 0 if it is about no place.
    pub line: u32,
    pub excerpt: Option<Excerpt<'a>>,
}

impl Job<'_, '_> {
    /// Parses the source and generates its IR.
    pub fn translate<'c>(self, context: &'c Context, log: &mut Log) -> Run<'c> {
        let (module, names, error_in_instantiation) = self.run(context.raw(), log);
        let lowered_names = names.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        // SAFETY: the bridge made the module in this context and gave up its ownership.
        let module = (!module.is_null()).then(|| unsafe { Module::from_raw(context, module) });
        Run { module, lowered_names, observed: Observed::take(), error_in_instantiation }
    }

    /// A precompiled header, unless there are errors.
    pub fn precompile(self, log: &mut Log) -> Option<Vec<u8>> {
        self.run(ptr::null_mut(), log).1.pop()
    }

    /// The two lists of bridge/preamble_names.h, and the precompiled preamble. What it did not get to is empty.
    pub fn precompile_preamble(self) -> [Vec<u8>; 3] {
        let mut delivered = self.run(ptr::null_mut(), &mut Log::default()).1.into_iter();
        [(); 3].map(|()| delivered.next().unwrap_or_default())
    }

    /// The module, what the bridge delivered, and whether a template's instantiation had an error.
    fn run(self, context: LLVMContextRef, log: &mut Log) -> (LLVMModuleRef, Vec<Vec<u8>>, bool) {
        let arguments: Result<Vec<_>, _> = self.arguments.iter().map(|word| CString::new(word.as_bytes())).collect();
        let Ok(arguments) = arguments else {
            log.error(None, "a file name holds a NUL");
            return (ptr::null_mut(), Vec::new(), false);
        };
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let headers = self.files.headers();
        let aliases: Vec<_> = headers.iter().map(|(name, path)| [(*name).into(), path.as_bytes().into()]).collect();
        let rules = diagnostics::rules(self.options);
        let raw_rules: Vec<_> = rules.iter().map(RawRule::from).collect();
        let options = self.options;
        let run = if matches!(self.dialect, Dialect::Hip) { redrtc_run_hip } else { redrtc_run_clang };
        let mut host = Host {
            reporter: Reporter::new(options, log),
            job: self,
            rules,
            raw_rules: &raw_rules,
            predefines: String::new(),
            delivered: Vec::new(),
            error_in_instantiation: false,
        };
        let raw = RawJob {
            arguments: arguments[..].into(),
            headers: aliases[..].into(),
            rules: raw_rules[..].into(),
            default_device: options.source.default_device,
            relocatable: options.code.relocatable,
            keep_debug_info: options.code.debug_info != DebugInfo::None,
            makes_preamble: host.job.files.is_making_preamble(),
            preamble_length: host.job.files.preamble_length().unwrap_or(0),
            context,
            host: &mut host,
            find,
            predefine,
            report,
            deliver,
            restart,
        };
        // SAFETY: all that the job points to outlives the call, and the bridge keeps none of it.
        let module = unsafe { run(&raw) };
        (module, host.delivered, host.error_in_instantiation)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Slice<T> {
    data: *const T,
    size: usize,
}

type Text = Slice<u8>;

impl<T> From<&[T]> for Slice<T> {
    fn from(items: &[T]) -> Self {
        Self { data: items.as_ptr(), size: items.len() }
    }
}

/// Text that clang lends for the length of a callback.
#[repr(transparent)]
struct LentText(Text);

impl LentText {
    fn bytes(&self) -> &[u8] {
        // SAFETY: only the bridge makes these, from strings that outlive the callback.
        if self.0.size == 0 { &[] } else { unsafe { slice::from_raw_parts(self.0.data, self.0.size) } }
    }

    fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

#[repr(C)]
struct RawEntry {
    kind: u32,
    identity: Identity,
    text: Text,
}

#[repr(C)]
struct RawRule {
    name: Text,
    level: Level,
    number: u32,
    wording: Text,
}

impl From<&Rule> for RawRule {
    fn from(&Rule { name, level, number, wording }: &Rule) -> Self {
        Self { name: name.as_bytes().into(), level, number, wording: wording.format().as_bytes().into() }
    }
}

#[repr(C)]
struct RawMessage {
    level: Level,
    rule: *const RawRule,
    in_instantiation: bool,
    text: LentText,
    file: LentText,
    source_line: LentText,
    line: u32,
    column: u32,
}

#[repr(C)]
struct RawJob<'h, 'a, 'f> {
    arguments: Slice<*const c_char>,
    headers: Slice<[Text; 2]>,
    rules: Slice<RawRule>,
    default_device: bool,
    relocatable: bool,
    keep_debug_info: bool,
    makes_preamble: bool,
    preamble_length: usize,
    context: LLVMContextRef,
    host: *mut Host<'h, 'a, 'f>,
    find: extern "C" fn(&mut Host, LentText, &mut RawEntry),
    predefine: extern "C" fn(&mut Host, LentText, &mut Text),
    report: extern "C" fn(&mut Host, &RawMessage),
    deliver: extern "C" fn(&mut Host, LentText),
    restart: extern "C" fn(&mut Host),
}

#[allow(improper_ctypes, reason = "the host is opaque to the bridge")]
unsafe extern "C" {
    fn redrtc_run_clang(job: &RawJob) -> LLVMModuleRef;
    fn redrtc_run_hip(job: &RawJob) -> LLVMModuleRef;
    safe fn redrtc_take_observed(taken: &mut Observed);
}

/// What the callbacks work on.
struct Host<'h, 'a, 'f> {
    job: Job<'a, 'f>,
    reporter: Reporter<'h>,
    rules: Vec<Rule>,
    raw_rules: &'h [RawRule],
    predefines: String,
    delivered: Vec<Vec<u8>>,
    error_in_instantiation: bool,
}

extern "C" fn find(host: &mut Host, path: LentText, entry: &mut RawEntry) {
    let (kind, identity, text): (_, _, &[u8]) = match host.job.files.find(path.bytes()) {
        Entry::Missing => (0, [0; 2], b"\0"),
        Entry::Folder(identity) => (1, identity, b"\0"),
        Entry::File(identity, text) => (2, identity, text),
    };
    *entry = RawEntry { kind, identity, text: Text { data: text.as_ptr(), size: text.len() - 1 } };
}

extern "C" fn predefine(host: &mut Host, from_clang: LentText, ours: &mut Text) {
    if let Dialect::Nvrtc(predefines) = host.job.dialect {
        host.predefines = predefines(&from_clang.text());
    }
    *ours = host.predefines.as_bytes().into();
}

extern "C" fn report(host: &mut Host, raw: &RawMessage) {
    if let Dialect::Hip = host.job.dialect {
        return host.reporter.quote(&raw.text.text(), host.job.files);
    }
    host.error_in_instantiation |= raw.in_instantiation && raw.level >= Level::Error;
    let rule = host.raw_rules.iter().position(|rule| ptr::eq(rule, raw.rule));
    let message = Message {
        level: raw.level,
        rule: rule.map(|index| host.rules[index]),
        text: raw.text.text(),
        file: raw.file.text(),
        line: raw.line,
        excerpt: (raw.column > 0).then(|| Excerpt { line: raw.source_line.bytes(), offset: raw.column as usize - 1 }),
    };
    host.reporter.report(&message, host.job.files);
}

extern "C" fn restart(host: &mut Host) {
    host.reporter.restart();
    host.error_in_instantiation = false;
}

extern "C" fn deliver(host: &mut Host, bytes: LentText) {
    host.delivered.push(bytes.bytes().to_vec());
}
