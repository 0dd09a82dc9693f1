//! The numbers of paths into one layer of a DAG, in carry-save form.
//!
//! A digit has 48 bits of a 64-bit word. The spare bits let several layers be summed before any
//! carry is propagated, so a sum is a plain loop that the compiler vectorises.

use std::mem;

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::matrix::Matrix;

const DIGIT_BITS: u32 = 48;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// The most digits whose sum, with a carry, fits a word.
const MAX_TERMS: usize = (1 << (64 - DIGIT_BITS)) - 1;

/// The number of paths to each node of a layer from each *origin*: a node of the stage's first layer.
pub(super) struct LayerCounts {
    /// Indexed by node, then digit (the lowest first), then origin.
    words: Vec<u64>,
    /// The buffer for the next layer.
    next: Vec<u64>,
    origins: usize,
    digits: usize,
    /// Each word is a sum of at most this many digits.
    terms: usize,
    level: Level,
}

impl LayerCounts {
    /// One origin, with one path to every node.
    pub(super) fn ones(nodes: usize) -> Self {
        let (words, level) = (vec![1; nodes], Level::new());
        Self { words, next: Vec::new(), origins: 1, digits: 1, terms: 1, level }
    }

    /// Every node is an origin, with one path to itself.
    pub(super) fn identity(nodes: usize) -> Self {
        let words = (0..nodes * nodes).map(|at| u64::from(at % (nodes + 1) == 0)).collect();
        Self { words, origins: nodes, ..Self::ones(0) }
    }

    pub(super) fn nodes(&self) -> usize {
        self.words.len() / (self.digits * self.origins)
    }

    pub(super) fn origins(&self) -> usize {
        self.origins
    }

    pub(super) fn digits(&self) -> usize {
        self.digits
    }

    /// Moves on to the next layer, of so many `nodes`. Each edge is a key for a node of that layer
    /// and a node of this one. They are sorted by key, and at most eight share one.
    pub(super) fn advance(&mut self, edges: &[(u32, u32)], nodes: usize) {
        if self.terms * 8 > MAX_TERMS {
            self.carry_once();
        }
        let length = self.digits * self.origins;
        self.next.resize(nodes * length, 0);
        self.terms *= dispatch!(self.level, _ => sum(&self.words, edges, length, &mut self.next));
        mem::swap(&mut self.words, &mut self.next);
    }

    /// A row for each origin, and a column for each node.
    pub(super) fn into_matrix(self) -> Matrix {
        let mut bytes = Vec::new();
        let mut number = |words: &[u64]| {
            bytes.clear();
            let last_carry = words.iter().step_by(self.origins).fold(0, |carry, word| {
                bytes.extend_from_slice(&(word + carry).to_le_bytes()[..DIGIT_BITS as usize / 8]);
                (word + carry) >> DIGIT_BITS
            });
            bytes.extend(last_carry.to_le_bytes());
            BigUint::from_bytes_le(&bytes)
        };
        let nodes = self.words.chunks(self.digits * self.origins);
        let row = |origin| nodes.clone().map(|words| number(&words[origin..])).collect();
        Matrix((0..self.origins).map(row).collect())
    }

    /// Moves the spare bits of each word into the next digit, and adds a digit if any count needs it.
    /// No carry waits for another, so the loop is vectorised, but a word may stay just over a digit.
    fn carry_once(&mut self) {
        let (origins, length) = (self.origins, self.digits * self.origins);
        let overflows = |words: &[u64]| words[length - origins..].iter().any(|&it| it > DIGIT_MASK);
        let added = usize::from(self.words.chunks(length).any(overflows));
        self.next.resize(self.nodes() * (length + added * origins), 0);
        let nodes = self.words.chunks(length).zip(self.next.chunks_mut(length + added * origins));
        dispatch!(self.level, _ => for (words, next) in nodes {
            carry(words, origins, next);
        });
        mem::swap(&mut self.words, &mut self.next);
        (self.digits, self.terms) = (self.digits + added, 2);
    }
}

/// Writes one node's words, each with the carry from the word `origins` before it.
#[inline(always)]
fn carry(words: &[u64], origins: usize, next: &mut [u64]) {
    let (lowest, rest) = next.split_at_mut(origins);
    lowest.iter_mut().zip(words).for_each(|(next, word)| *next = word & DIGIT_MASK);
    let (middle, added) = rest.split_at_mut(words.len() - origins);
    for (next, (word, lower)) in middle.iter_mut().zip(words[origins..].iter().zip(words)) {
        *next = (word & DIGIT_MASK) + (lower >> DIGIT_BITS);
    }
    let highest = &words[words.len() - origins..];
    added.iter_mut().zip(highest).for_each(|(next, word)| *next = word >> DIGIT_BITS);
}

/// Sums nodes of `length` words along the edges, and returns the most terms in one sum.
#[inline(always)]
fn sum(words: &[u64], edges: &[(u32, u32)], length: usize, sums: &mut [u64]) -> usize {
    let term = |&(_, node): &(u32, u32)| &words[node as usize * length..][..length];
    let mut most_terms = 1;
    for (edges, sum) in edges.chunk_by(|a, b| a.0 == b.0).zip(sums.chunks_exact_mut(length)) {
        most_terms = most_terms.max(edges.len());
        // Up to three terms, the most on open ground, are added in one pass.
        match edges {
            [a, b, c, ..] => {
                let terms = term(a).iter().zip(term(b)).zip(term(c));
                sum.iter_mut().zip(terms).for_each(|(sum, ((a, b), c))| *sum = a + b + c);
            }
            [a, b] => {
                let terms = term(a).iter().zip(term(b));
                sum.iter_mut().zip(terms).for_each(|(sum, (a, b))| *sum = a + b);
            }
            _ => sum.copy_from_slice(term(&edges[0])),
        }
        for edge in edges.iter().skip(3) {
            sum.iter_mut().zip(term(edge)).for_each(|(sum, word)| *sum += word);
        }
    }
    most_terms
}
