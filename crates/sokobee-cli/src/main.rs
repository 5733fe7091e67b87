//! The `sokobee` command.

fn main() {}
