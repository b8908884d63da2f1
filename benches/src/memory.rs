//! Memory over many compiles, and how time and memory grow with the source.

use tempfile::tempdir;

use crate::client::Client;
use crate::peer::{GPU, Peer};
use crate::report::{Report, Wanted, figure, table};
use crate::statistics::interleaved;
use crate::{Result, sources};

/// The numbers of compiles after which memory is read.
const READINGS: [usize; 4] = [200, 500, 1000, 2000];
const SIZE_ROUNDS: usize = 3;
/// The loops in a kernel of the usual size.
const STAGES: usize = 4;

pub fn over_many_compiles(report: &mut Report) -> Result<()> {
    let cache = tempdir()?;
    let mut client = Client::start(Peer::Ours, GPU, cache.path())?;
    let (before, mut readings) = (client.megabytes("VmRSS")?, vec![]);
    for count in 1..=READINGS[READINGS.len() - 1] {
        client.time(&sources::small())?;
        if READINGS.contains(&count) {
            readings.push((count, client.megabytes("VmRSS")? - before, client.worker_megabytes("VmRSS")?));
        }
    }
    let ((start, first_added, first_worker), (end, added, worker)) = (readings[0], readings[readings.len() - 1]);
    report.goal("Memory added to the application, MB", added, Wanted::AtMost(10.));
    let growth = (added + worker) / (first_added + first_worker);
    report.goal(&format!("Memory after {end} compiles over that after {start}"), growth, Wanted::AtMost(1.05));
    let rows = readings.iter().map(|(count, added, worker)| vec![count.to_string(), figure(*added), figure(*worker)]);
    report.details.push(table(&["Compiles", "Added to the application, MB", "Worker, MB"], rows));
    Ok(())
}

pub fn growth_with_size(report: &mut Report) -> Result<()> {
    let cache = tempdir()?;
    let shapes =
        [("Usual source", 1, STAGES), ("Ten times the kernels", 10, STAGES), ("Ten times the length", 1, 10 * STAGES)];
    let mut subjects = vec![];
    for peer in [Peer::Ours, Peer::Nvrtc, Peer::Hiprtc] {
        for (_, kernels, stages) in shapes {
            let mut client = Client::start(peer, GPU, cache.path())?;
            client.time(&sources::small())?;
            subjects.push((client, kernels, stages));
        }
    }
    let subjects: &mut [_; 9] = subjects.as_mut_slice().try_into()?;
    let times = interleaved(subjects, SIZE_ROUNDS, |(client, kernels, stages)| {
        client.time(&sources::sized(*kernels, *stages))
    })?;
    let peak = |(client, ..): &(Client, _, _)| match client.peer {
        Peer::Ours => client.worker_megabytes("VmHWM"),
        _ => client.megabytes("VmHWM"),
    };
    let peaks = subjects.iter().map(peak).collect::<Result<Vec<_>>>()?;
    let mut rows = vec![];
    for (index, (shape, ..)) in shapes.into_iter().enumerate() {
        let of_each_peer =
            |values: &[f64]| values.iter().skip(index).step_by(shapes.len()).copied().collect::<Vec<_>>();
        report.time(shape, &of_each_peer(&times));
        rows.push([shape.into()].into_iter().chain(of_each_peer(&peaks).into_iter().map(figure)).collect());
        if index > 0 {
            report.goal(&format!("{shape}: time over the usual"), times[index] / times[0], Wanted::AtMost(10.));
            report.goal(&format!("{shape}: memory over the usual"), peaks[index] / peaks[0], Wanted::AtMost(10.));
        }
    }
    report.details.push(table(&["Peak memory, MB", "redrtc's worker", "NVRTC", "hiprtc"], rows.into_iter()));
    Ok(())
}
