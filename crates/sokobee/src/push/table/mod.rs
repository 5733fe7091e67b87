//! Containers for searches. They grow on demand, and pay for their memory before they take it.

mod frontier;
mod pages;
mod queue;
mod store;

pub(crate) use frontier::Frontier;
pub(crate) use pages::Pages;
pub(crate) use queue::{Buckets, Heap};
pub(crate) use store::Store;
