//! From a memory limit for the process to an allowance for its searches.

use bytesize::ByteSize;
use sokobee::Memory;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::args::ValueError;

/// What the process needs beside its searches: code, stacks and buffers.
const OVERHEAD: ByteSize = ByteSize::mib(8);

/// The least limit that leaves a search some room.
const SMALLEST: ByteSize = ByteSize::mib(10);

/// The default leaves a quarter of the available memory to other programs.
const DEFAULT_PERCENT: u64 = 75;

/// Reads a limit as `--memory` takes it, such as `512MiB`.
pub fn parse_limit(text: &str) -> Result<ByteSize, ValueError> {
    let limit = text.parse().map_err(|_| "expected a size such as 512MiB or 2GB")?;
    if limit < SMALLEST {
        return Err(format!("the least is {SMALLEST}; give a unit, as in 512MiB").into());
    }
    Ok(limit)
}

/// The searches' part of `limit`, or else of what the machine can spare.
pub fn allowance(limit: Option<ByteSize>) -> Memory {
    let default = || Some(ByteSize(available()? / 100 * DEFAULT_PERCENT).max(SMALLEST));
    limit.or_else(default).map_or_else(Memory::default, |limit| {
        Memory::new(usize::try_from(limit.0 - OVERHEAD.0).unwrap_or(usize::MAX))
    })
}

/// The bytes that the machine has free, or that this process's control group allows if fewer.
fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing_else = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing_else);
        system.process(pid)?.cgroup_limits()
    });
    let allowed = own_group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(allowed)).filter(|&bytes| bytes > 0)
}
