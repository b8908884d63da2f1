//! Precompiles the preamble that programs share, such as their leading `#include` lines, and starts later programs
//! from it. bridge/preamble.cpp refuses a preamble that would change a result or a message.

mod bounds;
mod history;
mod moved_macros;
mod prefix;
mod stored;

use blake3::Hash;
use redrtc_core::cache::Store;
use redrtc_core::job::{CompileRequest, Opening};
use redrtc_core::options::DebugInfo;

use self::bounds::Line;
use self::history::{History, Status};
use self::moved_macros::{Macros, bit_of};
use self::prefix::Prefix;
use self::stored::Stored;
use super::bridge::Observed;
use super::files::Files;
use super::precompiled::{self, Precompiled};
use super::{arguments, macros};

/// Clang reads fewer bytes than this faster than it loads them precompiled.
const SMALLEST_SAVING: usize = 8 << 10;
/// After so many the program goes without a preamble this time.
const MOST_RESTARTS: usize = 3;

/// The preambles of one program.
pub struct Preambles<'a> {
    request: &'a CompileRequest,
    lines: Vec<Line<'a>>,
    configuration: Hash,
    /// The lengths of those that could save more than the one in use, each with whether it moves typedefs.
    unused: Vec<(usize, bool)>,
    /// Of the one in use.
    length: usize,
    outcome: Opening,
    history: History<'a>,
}

/// A preamble has met the name of a macro that it left out, so the keys have changed.
struct MacroInUse;

type Choice<'l> = Option<(Prefix<'l>, Stored)>;

impl<'a> Preambles<'a> {
    /// Makes `files` start from the longest preamble that is precompiled, or is now worth precompiling.
    pub fn choose(
        request: &'a CompileRequest,
        prelude: &Precompiled,
        files: &mut Files,
        store: Option<&'a Store>,
    ) -> Option<Self> {
        let (text, options) = (&request.source.text, &request.options);
        let lines = bounds::find(text, !options.source.pre_includes.is_empty());
        // Debug information names each file with its checksum, and lists types in the order that clang met them.
        if lines.is_empty() || options.code.debug_info != DebugInfo::None {
            return None;
        }
        let configuration = configuration(request, prelude);
        let history = History::load(store, configuration);
        let mut own =
            Self { request, lines, configuration, unused: vec![], length: 0, outcome: Opening::Read, history };
        _ = (0..=MOST_RESTARTS).find(|_| own.start(files, store).is_ok());
        Some(own)
    }

    fn start(&mut self, files: &mut Files, store: Option<&Store>) -> Result<(), MacroInUse> {
        let Self { request, lines, configuration, history, .. } = self;
        let macros = Macros::of(&request.options.source.macros, lines, history);
        let mut unused = prefixes(request, lines, configuration, &macros);
        let mut chosen = longest_stored(&mut unused, &macros, history, files, store)?;
        self.outcome = if chosen.is_some() { Opening::Reused } else { Opening::Read };
        let saved = chosen.as_ref().map_or(0, |(prefix, stored)| prefix.length() + stored.header_bytes);
        let is_requested = request.options.code.precompile_opening && chosen.is_none();
        let requested = unused.iter().rfind(|prefix| is_requested && !prefix.moves_typedefs).copied();
        if let Some(prefix) = requested.or_else(|| longest_worthwhile(&unused, history, saved)) {
            // The bytes that the others would have saved overlap with this one's, so their counts start again.
            for other in &unused {
                history.set(&other.key, Status::Candidate(0));
            }
            history.set(&prefix.key, Status::Tried);
            let made = stored::make(&prefix, &macros.kept, request, files, store);
            made.iter().try_for_each(|made| check(made, &macros, history))?;
            if let Some(made) = made.filter(|made| is_fit(made, &prefix)) {
                unused.retain(|other| other.length() > prefix.length());
                (self.outcome, chosen) = (Opening::Made, Some((prefix, made)));
            } else {
                self.outcome = if chosen.is_some() { Opening::Reused } else { Opening::Unfit };
                unused.clear();
            }
        }
        if let Some((prefix, stored)) = chosen {
            let moved = macros::after_preamble(&macros.moved) + &prefix.moved_lines(&files.main_path());
            self.length = prefix.length();
            files.use_preamble(&stored.text, stored.precompiled, self.length, moved);
        }
        self.unused = unused.iter().map(|prefix| (prefix.length(), prefix.moves_typedefs)).collect();
        Ok(())
    }

    pub fn outcome(&self) -> Opening {
        self.outcome
    }

    /// Adds what each unused preamble would have saved to the history. A failed program does not count: a client that
    /// adds a missing header and tries again would precompile at each step.
    pub fn record(self, succeeded: bool, observed: &Observed) {
        let Self { request, lines, configuration, unused, length, mut history, .. } = self;
        if succeeded && !unused.is_empty() {
            let macros = |history: &History| Macros::of(&request.options.source.macros, &lines, history);
            macros(&history).learn(&mut history, |name| observed.options_in_headers & bit_of(name) != 0);
            let all = prefixes(request, &lines, &configuration, &macros(&history));
            for prefix in all.iter().filter(|prefix| unused.contains(&(prefix.length(), prefix.moves_typedefs))) {
                let saving = prefix.length() - length + observed.header_bytes;
                if let Status::Candidate(earlier) = history.get(&prefix.key)
                    && saving >= SMALLEST_SAVING
                {
                    history.set(&prefix.key, Status::Candidate(earlier.saturating_add(saving)));
                }
            }
        }
        history.save();
    }
}

fn prefixes<'l>(
    request: &'l CompileRequest,
    lines: &'l [Line],
    configuration: &Hash,
    macros: &Macros,
) -> Vec<Prefix<'l>> {
    let start = blake3::keyed_hash(configuration.as_bytes(), macros::directives(&macros.kept).as_bytes());
    prefix::all(&request.source.text, lines, &start)
}

fn check(stored: &Stored, macros: &Macros, history: &mut History) -> Result<(), MacroInUse> {
    if macros.learn(history, |name| stored.names.contains(name)) { Err(MacroInUse) } else { Ok(()) }
}

fn is_fit(stored: &Stored, prefix: &Prefix) -> bool {
    !stored.precompiled.is_empty() && prefix.fits(&stored.names)
}

/// Leaves in `unused` those that are longer, and may be suitable.
fn longest_stored<'l>(
    unused: &mut Vec<Prefix<'l>>,
    macros: &Macros,
    history: &mut History,
    files: &mut Files,
    store: Option<&Store>,
) -> Result<Choice<'l>, MacroInUse> {
    for prefix in unused.clone().into_iter().rev() {
        if history.get(&prefix.key) != Status::Tried {
            continue;
        }
        let Some(stored) = stored::find(prefix.key, files, store) else {
            history.set(&prefix.key, Status::Candidate(0));
            continue;
        };
        check(&stored, macros, history)?;
        if is_fit(&stored, &prefix) {
            unused.retain(|other| other.length() > prefix.length());
            return Ok(Some((prefix, stored)));
        }
        // A longer preamble contains whatever made this one unsuitable, unless that was the lack of its typedefs.
        unused.retain(|other| other.length() < prefix.length() || prefix.moves_typedefs && !other.moves_typedefs);
    }
    Ok(None)
}

/// A preamble is precompiled once the reading that it would have saved exceeds its cost, which is to read the
/// shorter one in use again.
fn longest_worthwhile<'l>(unused: &[Prefix<'l>], history: &History, saved: usize) -> Option<Prefix<'l>> {
    let cost = saved.max(SMALLEST_SAVING);
    unused.iter().rfind(|prefix| matches!(history.get(&prefix.key), Status::Candidate(bytes) if bytes >= cost)).copied()
}

/// All that decides what clang makes of a preamble, but for its text, its macros and the files. The program's name is no part.
fn configuration(request: &CompileRequest, prelude: &Precompiled) -> Hash {
    let options = &request.options;
    let headers: Vec<_> = request.headers.iter().map(|header| &header.name).collect();
    let input = (prelude.checksum(), macros::for_program(options, &[]), headers);
    let mut source = options.source.clone();
    source.macros.clear();
    let input = (input, source, &options.diagnostics, options.code.relocatable);
    precompiled::key(&arguments::for_language(options), format!("{input:?}").as_bytes())
}
