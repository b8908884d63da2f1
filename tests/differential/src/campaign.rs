//! Tests a range of seeds of one generator, and reports what differs.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use redrtc_harness::Result;
use redrtc_harness::platform::Platform;
use redrtc_harness::pool::{Pool, Runner};

use crate::case::{Batch, Case, Difference, Generator};
use crate::device::{Stop, Target};
use crate::judge::Judge;
use crate::shrink::shrink;

/// Progress is shown after so many seeds.
const PROGRESS: u64 = 20;

#[derive(clap::Args)]
pub struct Settings {
    /// Also compile with -G where the seed is a multiple of this
    #[arg(long, value_name = "N", default_value = "8")]
    debug_every: std::num::NonZeroU64,
    /// How many findings of each generator are shrunk
    #[arg(long, value_name = "N", default_value_t = 5)]
    shrink: usize,
    /// How many smaller forms of a finding are tried
    #[arg(long, value_name = "N", default_value_t = 400)]
    tries: usize,
    /// Where the source of each finding is kept
    #[arg(long, value_name = "FOLDER", default_value = "target/differential")]
    findings: PathBuf,
    #[command(flatten)]
    pool: Pool,
}

pub struct Campaign<'a> {
    pub generator: &'a dyn Generator,
    pub judge: &'a dyn Judge,
    pub platforms: &'a [Platform],
    pub settings: &'a Settings,
}

#[derive(Default)]
struct Totals {
    compared: usize,
    compared_with_debug: usize,
    skipped: usize,
    findings: usize,
}

enum Symptom {
    Wrong(Difference),
    Stopped(Stop),
}

impl Symptom {
    fn resembles(&self, other: &Self) -> bool {
        let first_error = |log: &str| log.lines().find_map(|line| Some(line.split_once("error: ")?.1.to_owned()));
        let words = |log: &str| first_error(log).map(|error| error.replace(char::is_numeric, ""));
        match (self, other) {
            (Self::Wrong(one), Self::Wrong(other)) => one.result == other.result,
            (Self::Stopped(Stop::Compile(one)), Self::Stopped(Stop::Compile(other))) => words(one) == words(other),
            (Self::Stopped(Stop::Launch(_)), Self::Stopped(Stop::Launch(_))) => true,
            _ => false,
        }
    }
}

impl Campaign<'_> {
    /// Whether something was compared, and nothing found.
    pub fn run(&self, seeds: Range<u64>) -> Result<bool> {
        let name = self.generator.name();
        let (open, shrunk) = (Mutex::new(BTreeSet::from_iter(seeds.clone())), AtomicUsize::new(0));
        // One task covers every platform, so that a batch is judged once.
        let results =
            self.settings.pool.map(&Vec::from_iter(seeds.clone()), &self.platforms[..1], |runner, seed, _| {
                let totals = self.test(runner, *seed, &shrunk);
                let mut open = open.lock().expect("no thread panics with the lock");
                open.remove(seed);
                if let Some(first) = open.first().filter(|_| (seed + 1) % PROGRESS == 0) {
                    eprintln!("{name}: {first}..{} are left", seeds.end);
                }
                totals
            });
        let totals = results.into_iter().flatten().collect::<Result<Vec<_>>>()?;
        let sum = |count: fn(&Totals) -> usize| totals.iter().map(count).sum::<usize>();
        let platforms: Vec<_> = self.platforms.iter().map(|platform| &*platform.name).collect();
        println!(
            "{name} {seeds:?}: {} {} compared on {}, {} of them also with -G; {} cases skipped; {} findings",
            sum(|one| one.compared),
            self.generator.unit(),
            platforms.join(" and "),
            sum(|one| one.compared_with_debug),
            sum(|one| one.skipped),
            sum(|one| one.findings)
        );
        Ok(sum(|one| one.compared) > 0 && sum(|one| one.findings) == 0)
    }

    fn test(&self, runner: &mut Runner, seed: u64, shrunk: &AtomicUsize) -> Result<Totals> {
        let mut batch = self.generator.batch(seed)?;
        let (mut totals, mut expected) = (Totals::default(), vec![]);
        let verdicts = self.judge.expect(&batch);
        for (case, verdict) in std::mem::take(&mut batch.cases).into_iter().zip(verdicts) {
            match verdict {
                Ok(output) => {
                    totals.compared += self.generator.count(&case);
                    batch.cases.push(case);
                    expected.push(output);
                }
                Err(reason) => {
                    eprintln!("{} {seed}: {} is skipped: {reason}", self.generator.name(), case.kernel);
                    totals.skipped += 1;
                }
            }
        }
        let mut modes = vec![false];
        if seed % self.settings.debug_every == 0 && !self.platforms[0].is_nvidia {
            modes.push(true);
            totals.compared_with_debug = totals.compared;
        }
        let mut reported = BTreeSet::new();
        for debug in modes {
            for target in self.platforms.iter().map(|platform| Target { platform, debug }) {
                for (found, symptom) in failures(runner, target, &batch, &expected) {
                    // A case that fails on several targets is one finding.
                    if reported.insert(found.cases[0].kernel.clone()) {
                        let wanted = shrunk.fetch_add(1, Ordering::Relaxed) < self.settings.shrink;
                        self.report(runner, target, seed, (found, symptom), wanted)?;
                    }
                }
            }
        }
        Ok(Totals { findings: reported.len(), ..totals })
    }

    /// How a batch of one case fails, if it is defined and fails much as before.
    fn symptom(&self, runner: &mut Runner, target: Target, batch: &Batch, like: &Symptom) -> Option<Symptom> {
        let expected = [self.judge.expect(batch).pop()?.ok()?];
        let (_, symptom) =
            failures(runner, target, batch, &expected).pop().filter(|(_, found)| found.resembles(like))?;
        self.judge.confirm(batch, &expected[0]).then_some(symptom)
    }

    fn report(&self, runner: &mut Runner, target: Target, seed: u64, finding: Finding, shrunk: bool) -> Result<()> {
        let (mut batch, mut symptom) = finding;
        let shrunk = shrunk && batch.cases.len() == 1;
        if shrunk {
            let case = batch.cases[0].clone();
            batch.cases[0].code = shrink(case.code.clone(), self.settings.tries, |code| {
                let smaller = batch.with(&[Case { code: code.clone(), ..case.clone() }]);
                self.symptom(runner, target, &smaller, &symptom).map(|found| symptom = found).is_some()
            });
        }
        let case = &batch.cases[0];
        let explanation = match symptom {
            Symptom::Wrong(Difference { thread, result, actual, expected }) => {
                let operands =
                    if shrunk { self.generator.operands(&batch.input, case, thread).join("\n") } else { String::new() };
                format!("result {result} of thread {thread} is\n{actual:#034x}, expected\n{expected:#034x}\n{operands}")
            }
            Symptom::Stopped(Stop::Compile(log)) => format!("the compile fails: {log}"),
            Symptom::Stopped(Stop::Launch(error)) => format!("the launch fails: {error}"),
        };
        let launch =
            format!("{}<<<{}, {}>>> with {}", case.kernel, case.blocks, case.threads, target.options().join(" "));
        let comment: String = launch.lines().chain(explanation.lines()).map(|line| format!("// {line}\n")).collect();
        let file = self.settings.findings.join(format!("{}-{seed}-{}-{target}.cu", self.generator.name(), case.kernel));
        fs::create_dir_all(&self.settings.findings)
            .and_then(|()| fs::write(&file, format!("{comment}{}", batch.source())))
            .and_then(|()| fs::write(file.with_extension("input"), &batch.input))
            .map_err(|error| format!("{}: {error}", file.display()))?;
        println!("FOUND {}\n{comment}{}", file.display(), if shrunk { case.code.indented() } else { String::new() });
        Ok(())
    }
}

/// The fewest cases that were seen to fail together, which is nearly always one.
type Finding = (Batch, Symptom);

fn failures(runner: &mut Runner, target: Target, batch: &Batch, expected: &[Vec<u8>]) -> Vec<Finding> {
    if batch.cases.is_empty() {
        return vec![];
    }
    let stop = match target.run(runner, batch) {
        Ok(outputs) => {
            let cases = batch.cases.chunks(1).zip(outputs).zip(expected);
            let wrong =
                cases.filter_map(|((case, actual), expected)| Some((case, case[0].compare(&actual, expected)?)));
            return wrong.map(|(case, difference)| (batch.with(case), Symptom::Wrong(difference))).collect();
        }
        Err(stop) => stop,
    };
    let mut found = vec![];
    if batch.cases.len() > 1 {
        let half = batch.cases.len().div_ceil(2);
        for (cases, expected) in batch.cases.chunks(half).zip(expected.chunks(half)) {
            found.extend(failures(runner, target, &batch.with(cases), expected));
        }
    }
    if !found.iter().any(|(_, symptom)| matches!(symptom, Symptom::Stopped(_))) {
        found.push((batch.with(&batch.cases), Symptom::Stopped(stop)));
    }
    found
}
