//! A plot of how many levels each solver finishes within a given time for each.

use super::check::Series;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 420.0;
/// The room round the axes, for their labels.
const MARGIN: f64 = 60.0;
const LINE_HEIGHT: f64 = 18.0;
/// The time axis starts at this power of ten, in seconds.
const FIRST_DECADE: i32 = -4;
/// The most steps between labels on the axis of levels.
const COUNT_STEPS: usize = 5;
/// Colours that stay distinct under the common kinds of colour blindness.
const COLOURS: [&str; 4] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7"];

/// One rising line for each series, out of `levels` levels, on a logarithmic axis of time.
pub fn svg(all: &[Series], levels: usize) -> String {
    let times: Vec<Vec<f64>> = all.iter().map(finishing_times).collect();
    let slowest = times.iter().flatten().copied().fold(1.0, f64::max);
    let last_decade = slowest.log10().ceil() as i32;
    let (left, right, top, bottom) = (MARGIN, WIDTH - MARGIN, MARGIN, HEIGHT - MARGIN);
    let x = |seconds: f64| {
        let decades = (seconds.log10() - f64::from(FIRST_DECADE)).max(0.0);
        left + (right - left) * decades / f64::from(last_decade - FIRST_DECADE)
    };
    let y = |count: usize| bottom - (bottom - top) * count as f64 / levels as f64;

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {HEIGHT}' \
         font-family='sans-serif' font-size='13' dominant-baseline='middle'>\n\
         <rect width='100%' height='100%' fill='white'/>\n"
    );
    svg += &label(WIDTH / 2.0, top / 2.0, "middle", &format!("Levels finished, of {levels}"));
    svg += &label(WIDTH / 2.0, HEIGHT - LINE_HEIGHT, "middle", "Seconds for each level");
    for seconds in (FIRST_DECADE..=last_decade).map(|decade| 10_f64.powi(decade)) {
        svg += &format!("<path d='M{:.1} {top}V{bottom}' stroke='#ddd'/>\n", x(seconds));
        svg += &label(x(seconds), bottom + LINE_HEIGHT, "middle", &(seconds as f32).to_string());
    }
    for count in (0..=levels).step_by(levels.div_ceil(COUNT_STEPS)) {
        svg += &format!("<path d='M{left} {:.1}H{right}' stroke='#ddd'/>\n", y(count));
        svg += &label(left - LINE_HEIGHT / 2.0, y(count), "end", &count.to_string());
    }
    for (index, (series, times)) in all.iter().zip(&times).enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let step = |(&seconds, count)| format!("H{:.1}V{:.1}", x(seconds), y(count));
        let steps: String = times.iter().zip(1..).map(step).collect();
        let key = format!("{}: {}", series.name, times.len());
        let key_y = bottom - LINE_HEIGHT * (all.len() - index) as f64;
        svg += &format!(
            "<path d='M{left} {bottom}{steps}H{right}' fill='none' stroke='{colour}' \
             stroke-width='2'/>\n<g fill='{colour}'>{}</g>\n",
            label(right - LINE_HEIGHT, key_y, "end", &key)
        );
    }
    svg + "</svg>\n"
}

fn finishing_times(series: &Series) -> Vec<f64> {
    let finished = series.results.iter().flatten().filter(|result| result.finished);
    let mut times: Vec<f64> = finished.map(|result| result.cost.seconds).collect();
    times.sort_by(f64::total_cmp);
    times
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    let text = quick_xml::escape::escape(text);
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{text}</text>\n")
}
