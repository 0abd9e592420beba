//! A network flow, grown one unit at a time along shortest augmenting paths.

use std::collections::VecDeque;

/// Arc `i ^ 1` is the reverse of arc `i`.
#[derive(Clone)]
pub(crate) struct FlowNetwork {
    /// For each vertex, the arcs that leave it, each with its other end.
    arcs: Vec<Vec<(usize, usize)>>,
    capacity: Vec<usize>,
}

impl FlowNetwork {
    /// Each arc is its two ends and its capacity.
    pub fn new(vertices: usize, given: impl Iterator<Item = (usize, usize, usize)>) -> Self {
        let (mut arcs, mut capacity) = (vec![Vec::new(); vertices], Vec::new());
        for (from, to, most) in given {
            arcs[from].push((capacity.len(), to));
            arcs[to].push((capacity.len() + 1, from));
            capacity.extend([most, 0]);
        }
        Self { arcs, capacity }
    }

    pub fn residual(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        self.arcs[vertex].iter().copied().filter(|&(arc, _)| self.capacity[arc] > 0)
    }

    /// Sends one more unit from `source` to `target`, if it can.
    pub fn augment(&mut self, source: usize, target: usize) -> bool {
        let mut reached_by = vec![None; self.arcs.len()];
        let mut queue = VecDeque::from([source]);
        while reached_by[target].is_none() {
            let Some(vertex) = queue.pop_front() else { return false };
            for (arc, to) in self.residual(vertex) {
                if to != source && reached_by[to].is_none() {
                    reached_by[to] = Some((arc, vertex));
                    queue.push_back(to);
                }
            }
        }
        for (arc, _) in std::iter::successors(reached_by[target], |&(_, from)| reached_by[from]) {
            self.capacity[arc] -= 1;
            self.capacity[arc ^ 1] += 1;
        }
        true
    }
}
