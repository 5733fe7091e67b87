//! Signals that ask the run to end. The first lets it wind up and keep its results.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use sokobee::Cancel;

use crate::exit::Exit;

/// One of these quits at once if it comes again after [`ECHO`].
const INSISTENT: [c_int; 2] = [SIGINT, SIGTERM];

/// `timeout` and job schedulers signal both a process and its group, which is still one request.
const ECHO: Duration = Duration::from_millis(500);

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    /// The searches' flag, which a closed pipe sets too.
    cancels: Arc<AtomicBool>,
}

impl Interrupt {
    /// Until this is called a signal ends the process, which suits one that waits for its input.
    pub fn listen(&self) -> io::Result<()> {
        let next_quits = Arc::new(AtomicBool::new(false));
        for signal in INSISTENT {
            let status = Exit::Limit.code().into();
            flag::register_conditional_shutdown(signal, status, next_quits.clone())?;
        }
        for signal in INSISTENT.into_iter().chain(warnings()) {
            flag::register(signal, self.has_come.clone())?;
            flag::register(signal, self.cancels.clone())?;
        }
        // The main thread cannot keep this time, for it may be stuck on a full pipe.
        let has_come = self.has_come.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            while !has_come.load(Relaxed) {
                thread::sleep(POLL_INTERVAL);
            }
            thread::sleep(ECHO);
            next_quits.store(true, Relaxed);
        })?;
        Ok(())
    }

    pub fn cancel(&self) -> Cancel {
        self.cancels.clone().into()
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Relaxed)
    }
}

/// A closed terminal and a spent `ulimit -t`, unless they are ignored, as under `nohup`.
#[cfg(unix)]
fn warnings() -> impl Iterator<Item = c_int> {
    [libc::SIGHUP, libc::SIGXCPU].into_iter().filter(|&signal| {
        // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action
        };
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn warnings() -> impl Iterator<Item = c_int> {
    std::iter::empty()
}
