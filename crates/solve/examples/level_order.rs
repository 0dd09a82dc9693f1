//! Level-order traversal: breadth-first search on a tree, with no goal.
//!
//! ```text
//! cargo run -p mazeway-solve --example level_order
//! ```

use mazeway_grid::Event;
use mazeway_solve::plain;

struct Tree {
    label: char,
    children: Vec<Tree>,
}

fn main() {
    for (depth, labels) in levels(&sample()).iter().enumerate() {
        println!("depth {depth}: {labels}");
    }
}

/// The labels at each depth, from left to right.
fn levels(root: &Tree) -> Vec<String> {
    let mut levels = Vec::new();
    let record = |event: Event<&&Tree>| {
        if let Event::Visit { node, depth } = event {
            levels.resize(depth + 1, String::new());
            levels[depth].push(node.label);
        }
    };
    // A tree has one way to each node, so every node is new and nothing needs marking.
    plain::bfs([root], |&tree| &tree.children, |_| true, |_| false, record);
    levels
}

/// ```text
///       A
///     / | \
///    B  C  D
///   / \     \
///  E   F     G
///      |
///      H
/// ```
fn sample() -> Tree {
    let tree = |label, children| Tree { label, children };
    let b = tree('B', vec![tree('E', vec![]), tree('F', vec![tree('H', vec![])])]);
    tree('A', vec![b, tree('C', vec![]), tree('D', vec![tree('G', vec![])])])
}

#[test]
fn each_level_comes_before_the_next() {
    assert_eq!(levels(&sample()), ["A", "BCD", "EFG", "H"]);
}
