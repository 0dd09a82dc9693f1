//! Which junctions are joined already: union-find.

/// Disjoint sets of junctions. A root holds minus the size of its set, any other entry its parent.
pub(crate) struct Sets(Vec<i32>);

impl Sets {
    pub(crate) fn new(count: u32) -> Self {
        Self(vec![-1; count as usize])
    }

    /// Merges two members' sets, and says whether they were apart.
    pub(crate) fn join(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.root(one as usize), self.root(other as usize));
        if one != other {
            let (large, small) =
                if self.0[one] < self.0[other] { (one, other) } else { (other, one) };
            self.0[large] += self.0[small];
            self.0[small] = large as i32;
        }
        one != other
    }

    fn root(&mut self, member: usize) -> usize {
        let mut root = member;
        while let Ok(parent) = usize::try_from(self.0[root]) {
            root = parent;
        }
        if root != member {
            self.0[member] = root as i32;
        }
        root
    }
}
