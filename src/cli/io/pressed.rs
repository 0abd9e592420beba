//! Whether Ctrl-C has been pressed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub(super) static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn was_pressed() -> bool {
    PRESSED.load(Ordering::SeqCst)
}
