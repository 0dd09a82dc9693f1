//! Disjoint sets.

/// Union-find over the numbers below a count. The root of a set is its least member.
#[derive(Clone, Debug)]
pub struct UnionFind {
    /// A member's parent is never greater than the member.
    parents: Vec<u32>,
}

impl UnionFind {
    /// So many sets of one member each.
    pub fn new(count: u32) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Adds a set of one new member, and returns that member.
    pub fn push(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() as u32 - 1
    }

    /// Like [`UnionFind::find`], but changes nothing.
    pub fn root(&self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    /// The root of a member's set. It halves the path on the way.
    #[inline(always)]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while let parent = self.parents[member as usize]
            && parent != member
        {
            let grandparent = self.parents[parent as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Merges the sets of two members, and says whether they were apart.
    #[inline(always)]
    pub fn union(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// Each member's set, numbered from 0 in the order of their roots, and the number of sets.
    pub fn into_labels(self) -> (Vec<u32>, u32) {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let parent = labels[member] as usize;
            labels[member] = if parent == member { count } else { labels[parent] };
            count += u32::from(parent == member);
        }
        (labels, count)
    }
}
