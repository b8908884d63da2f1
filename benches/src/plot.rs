//! Draws the times as bars. Each piece of work has its own linear scale, as they differ a thousandfold.

use crate::peer::Peer;
use crate::report::figure;

const COLOURS: [&str; 4] = ["#c0392b", "#4d8f2f", "#555f6b", "#e59a8f"];
const LINE: usize = 16;
const LABELS_END: f64 = 130.;
const LONGEST_BAR: f64 = 480.;

pub fn svg(times: &[(String, Vec<f64>)]) -> String {
    let (mut body, mut y) = (String::new(), 0);
    for (work, times) in times {
        y += LINE * 7 / 4;
        body += &format!("<text x=\"10\" y=\"{y}\" font-weight=\"bold\">{work}</text>\n");
        let longest = times.iter().copied().fold(0., f64::max);
        for ((time, peer), colour) in times.iter().zip(Peer::ALL).zip(COLOURS) {
            y += LINE;
            let (top, width) = (y - 11, (time / longest * LONGEST_BAR).max(1.));
            body += &format!(
                "<text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{}</text>\
                 <rect x=\"{LABELS_END}\" y=\"{top}\" width=\"{width:.0}\" height=\"13\" fill=\"{colour}\"/>\
                 <text x=\"{:.0}\" y=\"{y}\">{} ms</text>\n",
                LABELS_END - 6.,
                peer.name(),
                LABELS_END + width + 6.,
                figure(*time)
            );
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"700\" height=\"{}\" font-family=\"sans-serif\" \
         font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n",
        y + LINE
    )
}
