//! Ctrl-C and SIGTERM. The first lets the run wind up and keep its results; the second quits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

/// Whether a signal has come. Clones share one flag.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Until this is called a signal ends the process, which suits one that waits for its input.
    pub fn listen(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            // Actions run in this order, so the first signal only arms the shutdown.
            flag::register_conditional_shutdown(signal, Exit::Limit.code().into(), self.0.clone())?;
            flag::register(signal, self.0.clone())?;
        }
        Ok(())
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed)
    }
}
