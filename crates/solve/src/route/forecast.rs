//! Guesses at how long things will take, which choose between engines.
//!
//! They count work and read no clock, so the same batch always gets the same routes. The weights
//! are rough nanoseconds, fitted to game, street, room, maze and random maps. Only their ratios
//! matter, and a wrong guess costs time but never exactness.

use std::cell::LazyCell;

use mazeway_grid::Point;

use super::{Router, index::Sights, online::Online};

/// The time that preparing takes for each edge between corners.
const PER_EDGE: f64 = 750.0;

impl Router {
    /// Whether [`Router::prepare`] and then `count` queries would end sooner than the queries
    /// alone, on so many threads. It tries a few of them, which `query` gives by position.
    pub fn is_worth_preparing(
        &self,
        count: usize,
        query: impl Fn(usize) -> (Point, Point),
        threads: usize,
    ) -> bool {
        let share = count / threads.max(1);
        // Even a query that visits every corner takes less than a sixteenth as long as preparing.
        if share < 16 {
            return false;
        }
        let sights = if Sights::suit(&self.terrain) { 60 * self.terrain.open_cells } else { 0 };
        let least = PER_EDGE * self.terrain.corners.len() as f64 + sights as f64;
        let break_even = LazyCell::new(|| {
            let (whole, most) = (self.indexing_time(), self.usual_limits().work as f64);
            // An index that is cut short saves anything from nothing to nine tenths.
            (whole.min(most) + sights as f64) / if whole < most { 0.9 } else { 0.5 }
        });
        let is_over = |unprepared: f64| unprepared > least && unprepared > *break_even;
        let (mut online, mut spent, mut unprepared) = (Online::once(&self.terrain), 0.0, 0.0);
        for (tried, position) in (1..=(share / 8).min(48)).zip(spread(count)) {
            let (from, to) = query(position);
            spent += self.joined(from, to).map_or(0.0, |ends| self.online_time(&mut online, ends));
            unprepared = spent / tried as f64 * share as f64;
            // Queries vary, so a few settle only a clear case.
            let doubt = 1.0 + 3.0 / (tried as f64).sqrt();
            if tried >= 4 && is_over(unprepared / doubt) == is_over(unprepared * doubt) {
                break;
            }
        }
        is_over(unprepared)
    }

    /// Whether queries between a few corners are quicker with the index than without.
    pub(super) fn index_helps(&self) -> bool {
        let Some(index) = &self.index else { return false };
        let (mut lookup, mut online) = (index.lookup(), Online::once(&self.terrain));
        let corners: Vec<_> = self.some_corners().collect();
        let mut picks =
            spread(corners.len()).map(|position| self.terrain.frame.to_cell(corners[position]));
        let pairs = std::iter::from_fn(|| picks.next().zip(picks.next()));
        let savings = pairs.filter_map(|(from, to)| self.joined(from, to)).take(16).map(|ends| {
            lookup.search(&self.terrain, ends);
            self.online_time(&mut online, ends) - 12.0 * lookup.edges_climbed() as f64
        });
        savings.sum::<f64>() > 0.0
    }

    fn online_time(&self, online: &mut Online, [from, to]: [Point; 2]) -> f64 {
        let terrain = &self.terrain;
        online.search(terrain, &[from], &to);
        let span = terrain.jumps(from, terrain.surroundings(from).legal(), |_| {});
        let diagonal_moves: f64 = span.0.into_iter().map(f64::from).sum();
        // The more corners there are, the more visits miss the caches.
        let per_visit = 16.0 * (1.0 + (terrain.corners.len() as f64 / 1e5).sqrt());
        per_visit * online.visits() as f64 + 8.0 * diagonal_moves
    }

    /// The time to contract and label the whole graph of corners.
    fn indexing_time(&self) -> f64 {
        let (mut sampled, mut edges) = (0, 0);
        for corner in self.some_corners() {
            self.terrain.later_neighbours(corner, |_| edges += 1);
            sampled += 1;
        }
        let degree = f64::from(edges) / f64::from(sampled.max(1));
        let (corners, loops) =
            (self.terrain.corners.len().max(1) as f64, self.regions.loops as f64);
        // The top of the hierarchy is dense where many small walls give many ways to go.
        let top = 120.0 * loops * loops / corners.sqrt() * degree.powi(3);
        PER_EDGE * corners * degree + top
    }

    /// A hundred or two corners from all over the map.
    fn some_corners(&self) -> impl Iterator<Item = Point> {
        let places = self.terrain.corners.places().step_by((self.terrain.corners.len() / 128) | 1);
        places.map(|place| self.terrain.rows.cell(place))
    }
}

/// `len` positions below `len`, of which any first few lie far apart: multiples of the golden ratio.
fn spread(len: usize) -> impl Iterator<Item = usize> {
    (1..=len).map(move |n| ((n as f64 * 0.618_033_988_749_895).fract() * len as f64) as usize)
}

#[cfg(test)]
mod tests {
    use mazeway_generate::{Algorithm, Recipe};
    use mazeway_grid::Rules;

    use crate::route::{Limits, Preparation, Router};

    #[test]
    fn a_partial_index_helps_only_where_it_saves_work() {
        for (density, work, helps) in [(2, 0, false), (38, 12_000_000, true)] {
            let recipe =
                Recipe { density: Some(density), ..Recipe::new(Algorithm::Random, 250, 250, 1) };
            let mut router = Router::new(&recipe.generate().unwrap(), &Rules::OCTILE);
            router.prepare_within(Limits { work, ..Limits::default() });
            assert_eq!((router.preparation(), router.index_helps()), (Preparation::Partial, helps));
        }
    }
}
