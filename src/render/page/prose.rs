//! Running text on a page.

use maud::{Markup, html};

/// No move breaks at its hyphen.
pub(super) fn prose(text: &str) -> Markup {
    const LONGEST_MOVE: usize = 24;
    html! {
        @for (index, word) in text.split(' ').enumerate() {
            @if index > 0 { " " }
            @if word.contains('-') && word.len() <= LONGEST_MOVE {
                span.unbroken { (word) }
            } @else {
                (word)
            }
        }
    }
}

/// The lines after an error's first show its place.
pub(super) fn fault(text: &str) -> Markup {
    let (cause, place) = text.split_once('\n').unwrap_or((text, ""));
    html! { div.fault { (prose(cause)) pre { (place) } } }
}
