//! Collects the figures and writes them as Markdown.

use crate::peer::Peer;

#[derive(Default)]
pub struct Report {
    /// Some work, and the milliseconds of the first so many of [`Peer::ALL`].
    pub times: Vec<(String, Vec<f64>)>,
    goals: Vec<Vec<String>>,
    /// Further tables and notices.
    pub details: Vec<String>,
}

pub enum Wanted {
    AtLeast(f64),
    AtMost(f64),
}

impl Report {
    pub fn time(&mut self, work: &str, milliseconds: &[f64]) {
        self.times.push((work.into(), milliseconds.into()));
    }

    pub fn goal(&mut self, what: &str, value: f64, wanted: Wanted) {
        let (wanted, is_met) = match wanted {
            Wanted::AtLeast(least) => (format!("at least {least}"), value >= least),
            Wanted::AtMost(most) => (format!("at most {most}"), value <= most),
        };
        self.goals.push(vec![what.into(), figure(value), wanted, if is_met { "yes" } else { "**no**" }.into()]);
    }

    pub fn to_markdown(&self) -> String {
        let times = self.times.iter().map(|(work, times)| {
            let cells = (0..Peer::ALL.len()).map(|peer| times.get(peer).copied().map(figure).unwrap_or_default());
            [work.clone()].into_iter().chain(cells).collect()
        });
        let header: Vec<_> = ["Time, ms"].into_iter().chain(Peer::ALL.map(Peer::name)).collect();
        let goals = table(&["Goal", "Measured", "Wanted", "Met"], self.goals.iter().cloned());
        let mut parts = [vec![goals, table(&header, times)], self.details.clone()].concat();
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}

/// A table without rows is empty text.
pub fn table(header: &[impl AsRef<str>], rows: impl Iterator<Item = Vec<String>>) -> String {
    let body: String = rows.map(|row| format!("| {} |\n", row.join(" | "))).collect();
    if body.is_empty() {
        return body;
    }
    let header: Vec<_> = header.iter().map(AsRef::as_ref).collect();
    format!("| {} |\n|{}\n{body}", header.join(" | "), "---|".repeat(header.len()))
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = match value {
        _ if value >= 100. || value.fract() == 0. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}
