//! Ctrl-C and SIGTERM. The first lets the run wind up and keep its results; the second quits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use sokobee::Cancel;

use crate::exit::Exit;

#[derive(Default)]
pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    /// The searches' flag, which a closed pipe sets too.
    cancels: Arc<AtomicBool>,
}

impl Interrupt {
    /// Until this is called a signal ends the process, which suits one that waits for its input.
    pub fn listen(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            // Actions run in this order, so the first signal only arms the shutdown.
            flag::register_conditional_shutdown(
                signal,
                Exit::Limit.code().into(),
                self.has_come.clone(),
            )?;
            flag::register(signal, self.has_come.clone())?;
            flag::register(signal, self.cancels.clone())?;
        }
        Ok(())
    }

    pub fn cancel(&self) -> Cancel {
        self.cancels.clone().into()
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }
}
