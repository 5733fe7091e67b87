//! Searches that prove a solution shortest.

mod bidirectional;

pub(super) use bidirectional::Bidirectional;
