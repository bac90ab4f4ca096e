//! Putting off Ctrl-C and SIGTERM until a checkpoint is saved.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Flags {
    /// While this is set, a signal ends the program as usual.
    may_die: Arc<AtomicBool>,
    /// The signal that has been put off, or zero.
    pending: Arc<AtomicUsize>,
}

static FLAGS: OnceLock<Flags> = OnceLock::new();

/// Lets [`deferred`] put signals off from now on.
pub fn listen() -> io::Result<()> {
    let flags =
        FLAGS.get_or_init(|| Flags { may_die: Arc::new(true.into()), pending: Arc::default() });
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, flags.may_die.clone())?;
        flag::register_usize(signal, flags.pending.clone(), signal as usize)?;
    }
    Ok(())
}

/// Whether the work should save and stop.
pub fn is_pending() -> bool {
    FLAGS.get().is_some_and(|flags| flags.pending.load(SeqCst) != 0)
}

/// Runs work that heeds [`is_pending`], and only then lets a signal end the program.
pub fn deferred<T>(
    work: impl FnOnce() -> Result<T, impartial::Error>,
) -> Result<T, impartial::Error> {
    let Some(flags) = FLAGS.get() else {
        return work();
    };
    flags.may_die.store(false, SeqCst);
    let result = work();
    flags.may_die.store(true, SeqCst);
    // A failed save is reported as such.
    if is_pending() && !matches!(result, Err(impartial::Error::Checkpoint { .. })) {
        crate::failure::warn("interrupted; the checkpoint has all the work so far");
        let _ = low_level::emulate_default_handler(flags.pending.load(SeqCst) as i32);
    }
    result
}
