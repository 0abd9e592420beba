//! A card's markup, in each of the places where it appears.

use itertools::Itertools;
use maud::{Markup, html};

use super::Card;
use super::animation::{Animation, Still};
use super::boards::Boards;
use super::prose::{fault, prose};
use crate::render::canvas::Point;

impl Card {
    /// In the list of games.
    pub(super) fn entry(&self, number: &str) -> Markup {
        html! {
            a href={ "#" (number) } {
                div {
                    (self.heading(number)) " " (self.other_tags()) " "
                    p.note { (self.notes.join(" ")) }
                }
                " " span { (self.task) }
            }
        }
    }

    /// Among the printed solutions.
    pub(super) fn solution(&self, number: &str) -> Markup {
        html! {
            @if let Some(animation) = &self.animation {
                div { (self.heading(number)) (self.text(animation)) }
            }
        }
    }

    pub(super) fn as_game(&self, number: &str, boards: &mut Boards) -> Markup {
        self.article(number, |animation| {
            let Animation { frame, first, last, .. } = animation;
            let has_last = first.step < last.step;
            // The browser passes over this until the game is wanted, so thousands open at once.
            html! {
                noscript {
                    figure.live.usual[animation.opens_as_usual && has_last] {
                        (boards.diagram(frame, &first.cells, &self.task))
                        (self.caption(first))
                    }
                    @if has_last {
                        figure.last {
                            (boards.diagram(frame, &last.cells, &self.task))
                            (self.caption(last))
                        }
                    }
                    details open { summary hidden { "Moves" } (self.moves(animation)) }
                }
            }
        })
    }

    pub(super) fn as_problem(&self, number: &str, boards: &mut Boards) -> Markup {
        self.article(number, |animation| {
            let has_solution = self.drill.is_some() || animation.last.step > 0;
            html! {
                figure.live {
                    div.board {
                        (boards.diagram(&animation.frame, &animation.first.cells, &self.task))
                    }
                    figcaption { (self.task) }
                }
                @if let Some(drill) = &self.drill { (drill) }
                details.exercise {
                    summary { @if has_solution { "Solution" } @else { "What is known" } }
                    (self.moves(animation))
                }
            }
        })
    }

    /// A card with no diagram has its reason in place of the `body`.
    fn article(&self, number: &str, body: impl FnOnce(&Animation) -> Markup) -> Markup {
        let Some(animation @ Animation { frame, start, first, .. }) = &self.animation else {
            return html! {
                article.card id=(number) tabindex="-1" {
                    (self.heading(number)) (fault(&self.verdict)) (self.other_tags())
                }
            };
        };
        let Point(width, height) = frame.view()[1];
        html! {
            article.card.large[frame.is_large()] id=(number) tabindex="-1"
                style=(format!("--shape: {:.3}", width / height))
                data-start=(start.iter().join("")) data-first=(first.step)
            {
                (self.heading(number)) (body(animation))
            }
        }
    }

    fn heading(&self, number: &str) -> Markup {
        html! {
            h2 {
                b { (number) } " " (self.title) " " mark { (self.flag) } " "
                small { (self.details.join(", ")) }
            }
        }
    }

    /// On the screen the board moves on, so the script keeps the side to move true, and the step is hidden.
    fn caption(&self, still: &Still) -> Markup {
        html! {
            figcaption {
                span.step {
                    @match (&still.after, still.step) {
                        (Some(name), _) => { "After " span.unbroken { (name) } ". " }
                        (None, 0) => "The first position. ",
                        (None, _) => "A new position. ",
                    }
                }
                @if let Some(turn) = still.turn { span.turn { (turn) } " to move. " }
                (self.task)
            }
        }
    }

    fn other_tags(&self) -> Markup {
        html! { p.tags { (self.tags.join(" · ")) } }
    }

    /// The text, with what steps through it.
    fn moves(&self, animation: &Animation) -> Markup {
        let Animation { frame, first, last, .. } = animation;
        html! {
            @if animation.has_steps {
                div.controls {
                    button data-by="-Infinity" aria-label="First" { "«" }
                    button data-by="-1" aria-label="Back" { "‹" }
                    button data-by="1" aria-label="Next" { "›" }
                    button data-by="Infinity" aria-label="Last" { "»" }
                    input type="range" aria-label="Ply" autocomplete="off"
                        max=(last.step) value=(first.step);
                }
            }
            (self.text(animation))
            div.status {
                output {}
                button.link { "Link" }
                @if !frame.names.is_empty() { button.fen { "Copy FEN" } }
            }
            label.copied hidden { span role="status" {} input readonly; }
            (self.other_tags())
        }
    }

    fn text(&self, animation: &Animation) -> Markup {
        html! {
            @for note in &self.notes { p.note { (prose(note)) } }
            p.verdict { (prose(&self.verdict)) }
            div.moves.line { (animation.moves) }
            @for remark in &self.remarks { p { (prose(remark)) } }
        }
    }
}
