//! Reconstruction: how soon fresh playouts of every shape are matched or beaten.

use checkers_sat::reconstruct::{self, Placement, Playout};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::games::verified_length;
use crate::measure::{PROGRAM, measure, print_header, save};

const PLAYOUTS: usize = 500;
/// A run does not stop at the playout's length, so each limit is tried until one is enough.
const LIMITS: [&str; 3] = ["0.25", "2", "10"];

fn playouts() -> impl Strategy<Value = Playout> {
    let side = || prop_oneof![3..=8usize, 3..=20usize, 3..=50usize, Just(50)];
    let share = || prop_oneof![2 => 0.0..1.0f64, 1 => Just(1.0)];
    let placement = select(&[Placement::Home, Placement::Scattered][..]);
    let captures = select(&[0.0, 0.01, 0.05, 0.2, 0.5, 1.0][..]);
    (side(), side(), share(), share(), placement, captures, any::<u64>()).prop_map(
        |(columns, rows, crowding, duration, placement, captures, seed)| {
            let pawns = (crowding * (columns * rows / 5) as f64).ceil() as usize;
            let mut playout =
                Playout::new(columns, rows, pawns, (duration * (2 * pawns * rows) as f64) as usize);
            (playout.placement, playout.captures, playout.seed) = (placement, captures, seed);
            playout
        },
    )
}

pub fn run() {
    let mut runner = TestRunner::deterministic();
    let (mut found, mut matched, mut megabytes) = ([0; LIMITS.len()], [0; LIMITS.len()], 0f64);
    for _ in 0..PLAYOUTS {
        let playout = playouts().new_tree(&mut runner).unwrap().current();
        let (puzzle, played) = reconstruct::generate(&playout).unwrap();
        let path = save("game.txt", &puzzle);
        let mut length = None;
        for (index, limit) in LIMITS.into_iter().enumerate() {
            if length < Some(played.moves().len()) {
                let run = measure(PROGRAM, &["reconstruct", &path, "--time-limit", limit]);
                assert!(matches!(run.code, Some(0 | 3)), "{playout:?}: {}", run.stderr);
                length = (run.code == Some(0)).then(|| verified_length(&path, &run));
                megabytes = megabytes.max(run.megabytes);
            }
            found[index] += usize::from(length.is_some());
            matched[index] += usize::from(length >= Some(played.moves().len()));
        }
        if length < Some(played.moves().len()) {
            eprintln!("{length:?} against {} for {playout:?}", played.moves().len());
        }
    }
    print_header(&["Time limit s", "A legal game", "At least as long as the playout"]);
    for ((limit, found), matched) in LIMITS.iter().zip(found).zip(matched) {
        println!("| {limit} | {found} of {PLAYOUTS} | {matched} of {PLAYOUTS} |");
    }
    println!("\n- The most memory used was {megabytes:.0} MB.");
}
