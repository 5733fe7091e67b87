//! Printing Markdown tables, and reading tab-separated ones.

use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

/// Starts a table. `names` are separated by ` | `.
pub fn header(names: &str) {
    println!("\n| {names} |\n|{}", "---|".repeat(names.split('|').count()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// A dash stands for a cell that does not apply.
pub fn or_blank(cell: Option<String>) -> String {
    cell.unwrap_or("–".into())
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

pub fn memory(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

pub fn size(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn rate(bytes: u64, seconds: f64) -> String {
    format!("{:.0} MB/s", bytes as f64 / 1e6 / seconds)
}

pub fn ratio(value: f64, base: f64) -> String {
    or_blank((base > 0.0).then(|| format!("{:.2}×", value / base)))
}

/// The rows of a tab-separated file whose first line names the columns.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path);
    let rows = reader.and_then(|mut reader| reader.deserialize().collect());
    rows.with_context(|| format!("cannot read {}", path.display()))
}
