//! Room on the stack. The widest bitboards take 10 KiB each, and a search has hundreds in its frames.

use std::panic::resume_unwind;
use std::thread::{Builder, scope};

const STACK_BYTES: usize = 8 << 20;

/// With bitboards of up to this many words, a search fits the stack of any thread.
const NARROW_WORDS: usize = 16;

pub(super) fn roomy_thread() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

/// Runs a `search` with bitboards of so many `words`. Nothing is known of the caller's stack, so a
/// wide one gets a thread of its own, if the system has one to give.
pub(super) fn with_room<T: Send>(words: usize, mut search: impl FnMut() -> T + Send) -> T {
    let on_own_thread = (words > NARROW_WORDS).then(|| {
        scope(|scope| {
            let thread = roomy_thread().spawn_scoped(scope, &mut search).ok()?;
            Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    });
    on_own_thread.flatten().unwrap_or_else(search)
}
