//! Prime rings: depth-first search as backtracking.
//!
//! A prime ring holds the numbers 1 to n, starts at 1, and has a prime for the sum of every two
//! neighbours, the last and the first included.
//!
//! ```text
//! cargo run -p mazeway-solve --example prime_rings -- 8
//! ```

use std::num::ParseIntError;

use mazeway_grid::Event;
use mazeway_solve::plain;

fn main() -> Result<(), ParseIntError> {
    let size = std::env::args().nth(1).map_or(Ok(6), |size| size.parse())?;
    prime_rings(size, |ring| println!("{ring:?}"));
    Ok(())
}

/// Finds every ring, in dictionary order. A node is the beginning of a ring, and a move adds one
/// number to it; where no number fits, the search backtracks.
fn prime_rings(size: usize, mut found: impl FnMut(&[usize])) {
    let longer = |ring: &Vec<usize>| -> Vec<Vec<usize>> {
        let fits = |next: &usize| !ring.contains(next) && is_prime(ring[ring.len() - 1] + next);
        (2..=size).filter(fits).map(|next| [ring.as_slice(), &[next]].concat()).collect()
    };
    let report = |event: Event<&Vec<usize>>| {
        if let Event::Visit { node: ring, .. } = event
            && ring.len() == size
            && is_prime(ring[size - 1] + ring[0])
        {
            found(ring);
        }
    };
    // No node is a goal, since the search would stop at the first.
    plain::dfs([vec![1]], longer, |_| true, |_| false, report);
}

fn is_prime(number: usize) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

#[test]
fn the_rings_of_six() {
    let mut rings = Vec::new();
    prime_rings(6, |ring| rings.push(ring.to_vec()));
    assert_eq!(rings, [[1, 4, 3, 2, 5, 6], [1, 6, 5, 2, 3, 4]]);
}

#[test]
fn the_known_counts() {
    for (size, expected) in [(0, 0), (7, 0), (8, 4), (10, 96), (12, 1024)] {
        let mut count = 0;
        prime_rings(size, |_| count += 1);
        assert_eq!(count, expected, "rings of {size}");
    }
}
