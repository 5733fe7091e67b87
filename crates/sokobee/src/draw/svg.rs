//! Writes a figure as SVG. There are no ids, classes or style sheets, so any number of pictures can
//! share a web page or a notebook.

use std::fmt::{self, Display, Formatter};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use quick_xml::escape::escape;

use super::figure::{Figure, Ink, Layer, Pen, Point};
use super::scene::{DrawError, Scene, printable};

/// A picture enlarged this many times keeps sharp pixels. One with finer detail is likely to be
/// shrunk by its viewer, and is better smoothed.
const SHARP_CELL_PIXELS: i32 = 6;

impl Scene<'_> {
    /// An SVG document with the board and the route or each box's path. It has no XML declaration,
    /// so it can also go straight into HTML.
    pub fn svg(&self) -> Result<String, DrawError> {
        let figure = Figure::new(self)?;
        let (width, height) = figure.pixels();
        let title = escape(printable(self.title.unwrap_or(self.kind())));
        let head = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"{}\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\">\n<title>{title}</title>\n{}{}",
            view_box(&figure),
            self.outcome.map_or(String::new(), |_| format!("<desc>{}</desc>\n", self.verdict())),
            backdrop(&figure, Colours::Fixed),
        );
        Ok(format!("{head}{}</svg>\n", paths(&figure.into_layers(), Colours::Fixed)))
    }
}

/// How inks are written.
#[derive(Clone, Copy)]
pub(super) enum Colours {
    /// As the light colour.
    Fixed,
    /// As a CSS variable, which the page sets for light and for dark.
    Themed,
}

impl Colours {
    fn of(self, ink: Ink) -> String {
        match self {
            Colours::Fixed => format!("#{:06x}", ink.light),
            Colours::Themed => format!("var(--{})", ink.name),
        }
    }
}

pub(super) fn view_box(figure: &Figure) -> String {
    format!("{} {} {} {}", figure.origin.x, figure.origin.y, figure.size.x, figure.size.y)
}

/// The element behind all layers: blank paper, or the user's picture.
pub(super) fn backdrop(figure: &Figure, colours: Colours) -> String {
    let (Point { x, y }, size) = (figure.origin, figure.size);
    let frame = format!("x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\"", size.x, size.y);
    let Some(picture) = figure.picture else {
        return format!("<rect {frame} fill=\"{}\"/>\n", colours.of(Ink::PAPER));
    };
    let rendering = if figure.cell_pixels >= SHARP_CELL_PIXELS { "pixelated" } else { "auto" };
    // A transparent picture was read as if it lay on white.
    format!(
        "<rect {frame} fill=\"#fff\"/>\n\
         <image {frame} style=\"image-rendering:{rendering}\" href=\"data:{};base64,{}\"/>\n",
        picture.media_type(),
        Base64Display::new(picture.encoded(), &BASE64_STANDARD),
    )
}

/// The most lines in one element. Common XML readers refuse an attribute of over ten megabytes.
const LINES_PER_PATH: usize = 50_000;

/// The `<path>` elements for `layers`.
pub(super) fn paths(layers: &[Layer], colours: Colours) -> impl Display {
    fmt::from_fn(move |f| {
        for layer in layers {
            let (ink, width) = (colours.of(layer.ink), layer.width);
            let fill = if layer.pen == Pen::Solid { &ink } else { "none" };
            let mut lines = layer.lines().peekable();
            while lines.peek().is_some() {
                write!(f, "<path fill=\"{fill}\" stroke=\"{ink}\" stroke-width=\"{width}\" ")?;
                if layer.pen == Pen::Highlighter {
                    write!(f, "opacity=\"{}\" ", Pen::HIGHLIGHTER_OPACITY)?;
                }
                f.write_str("d=\"")?;
                for line in lines.by_ref().take(LINES_PER_PATH) {
                    write_line(f, line, layer.pen)?;
                }
                f.write_str("\"/>\n")?;
            }
        }
        Ok(())
    })
}

fn write_line(f: &mut Formatter, line: &[Point], pen: Pen) -> fmt::Result {
    write!(f, "M{} {}", line[0].x, line[0].y)?;
    for pair in line.windows(2) {
        match pair[1] - pair[0] {
            Point { x, y: 0 } => write!(f, "h{x}")?,
            Point { x: 0, y } => write!(f, "v{y}")?,
            Point { x, y } => write!(f, "l{x} {y}")?,
        }
    }
    match (pen, line) {
        (Pen::Solid, _) => f.write_str("z"),
        (_, [_]) => f.write_str("h0"),
        _ => Ok(()),
    }
}
