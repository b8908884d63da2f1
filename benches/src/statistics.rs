//! Averages, and the order in which samples are taken.

use crate::Result;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// The median for each subject. They take turns, so that a drift in the machine's speed hits all alike.
pub fn interleaved<T, const N: usize>(
    subjects: &mut [T; N],
    rounds: usize,
    mut measure: impl FnMut(&mut T) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..rounds {
        for index in (0..N).map(|turn| (round + turn) % N) {
            samples[index].push(measure(&mut subjects[index])?);
        }
    }
    Ok(samples.map(median))
}
