//! The value of `--level`.

use std::str::FromStr;

/// Some of a file's puzzles, by their numbers.
#[derive(Clone, Debug)]
pub struct Selection(Vec<Span>);

#[derive(Clone, Copy, Debug)]
struct Span {
    first: usize,
    /// None runs to the end of the file.
    last: Option<usize>,
}

impl Selection {
    pub fn all() -> Self {
        Self(vec![Span { first: 1, last: None }])
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|span| span.first <= number && span.reaches(number))
    }

    /// Whether it is worth reading on after puzzle `number`.
    pub fn goes_past(&self, number: usize) -> bool {
        self.0.iter().any(|span| span.reaches(number + 1))
    }

    /// The lowest number that was asked for and that a file of `count` puzzles lacks.
    pub fn first_missing(&self, count: usize) -> Option<usize> {
        let unmet = self.0.iter().filter(|span| span.last.unwrap_or(span.first) > count);
        unmet.map(|span| span.first.max(count + 1)).min()
    }
}

impl Span {
    fn reaches(self, number: usize) -> bool {
        self.last.is_none_or(|last| number <= last)
    }

    fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let first = first.trim().parse().ok().filter(|&first| first > 0)?;
        let last = if last.trim().is_empty() { None } else { Some(last.trim().parse().ok()?) };
        Some(Self { first, last }).filter(|span| span.reaches(first))
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let spans: Option<_> = text.split(',').map(Span::parse).collect();
        spans.map(Self).ok_or("expected numbers or rising ranges counted from 1, such as 1-20,35")
    }
}
