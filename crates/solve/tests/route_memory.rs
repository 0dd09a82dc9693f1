//! A warm searcher allocates nothing. The counter replaces the allocator, so it has its own program.

use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Point, Rules};
use mazeway_solve::route::{Limits, Preparation, Router};

#[test]
fn threads_share_a_router_and_allocate_nothing_once_warm() {
    let maze = Recipe::new(Algorithm::Caves, 90, 70, 1).generate().unwrap();
    let cell = |n: u32| Point::new(n * 37 % 90, n * 53 % 67);
    let full = Limits::default();
    let limits = [
        Limits { edges: 0, ..full },
        Limits { work: 500_000, ..full },
        Limits { label_entries: 0, ..full },
        full,
    ];
    for (limits, preparation) in limits.into_iter().zip(Preparation::ALL) {
        let mut router = Router::new(&maze, &Rules::OCTILE);
        router.prepare_within(limits);
        assert_eq!(router.preparation(), preparation);
        let run = || {
            let (mut searcher, mut cells) = (router.searcher(), 0);
            let counted = allocation_counter::measure(|| {
                for n in 0..2000 {
                    cells +=
                        searcher.route(cell(n), cell(n * 7 + 3)).map_or(0, |it| it.cells().len());
                }
            });
            (counted.count_total, cells)
        };
        let runs = std::thread::scope(|scope| {
            [scope.spawn(run), scope.spawn(run)].map(|it| it.join().unwrap())
        });
        assert!(
            runs[0] == runs[1] && runs[0].0 == 0 && runs[0].1 > 2000,
            "{preparation}: {runs:?}"
        );
    }
}
