//! Drops the hops that would leave a pawn with nowhere to come from, or nowhere to go.
//!
//! With time ignored, the pawns of one colour are a network flow. It runs from the squares that
//! they leave for good to those that they newly hold, or to a sink that stands for being captured.
//! Given one such flow, an arc is used by some other exactly when it lies on a cycle of the
//! residual graph. Régin filters matchings in the same way, in "A filtering algorithm for
//! constraints of difference in CSPs" (AAAI 1994).

use crate::reconstruct::field::{Field, Hop, Position};
use crate::reconstruct::rules::puzzle::Colour;
use crate::support::flow_network::FlowNetwork;
use crate::support::strong_components::strong_components;

/// Keeps the hops that some flow of `colour` uses, which is none if there is no flow.
pub(super) fn retain_conserving(field: &Field, colour: Colour, hops: &mut Vec<Hop>) {
    let sink = field.spot_count();
    let arc = |hop: &Hop| {
        if hop.colour == colour { Some((hop.from(), hop.to())) } else { Some((hop.over()?, sink)) }
    };
    let count = |position: &Position, spot: usize| usize::from(position[spot] == Some(colour));
    let gain = |spot| count(&field.later, spot).saturating_sub(count(&field.earlier, spot));
    let (demands, end) = (field.spots().map(gain).chain([field.losses(colour)]), sink + 1);
    let ways = hops.iter().filter_map(arc).map(|(from, to)| (from, to, usize::MAX));
    let exits = demands.enumerate().map(|(vertex, demand)| (vertex, end, demand));
    let mut network = FlowNetwork::new(end + 1, ways.chain(exits));
    let mut sources =
        field.spots().filter(|&spot| count(&field.earlier, spot) > count(&field.later, spot));
    if !sources.all(|source| network.augment(source, end)) {
        return hops.clear();
    }
    let component = strong_components(end + 1, |vertex| network.residual(vertex).map(|(_, to)| to));
    hops.retain(|hop| arc(hop).is_none_or(|(from, to)| component[from] == component[to]));
}
