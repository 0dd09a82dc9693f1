//! A growable sequence of bits, which parsers fill and a grid keeps.

/// Bits in order, 64 to a word, the first in the lowest bit. Bits past the end are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// An empty sequence with room for `capacity` bits.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { words: Vec::with_capacity(capacity.div_ceil(64)), len: 0 }
    }

    /// `len` bits, all of one value.
    pub fn filled(len: usize, value: bool) -> Self {
        Self::from_words(vec![if value { u64::MAX } else { 0 }; len.div_ceil(64)], len)
    }

    /// The first `len` bits of `words`, with zeros where they run out.
    pub fn from_words(mut words: Vec<u64>, len: usize) -> Self {
        words.resize(len.div_ceil(64), 0);
        if !len.is_multiple_of(64) {
            words[len / 64] &= low_bits(len % 64);
        }
        Self { words, len }
    }

    /// The number of bits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bits.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The words that hold the bits.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// One bit.
    ///
    /// # Panics
    /// If `index` is past the last word.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Changes one bit.
    ///
    /// # Panics
    /// If `index` is past the end.
    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        assert!(index < self.len, "bit {index} of {}", self.len);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn word_at(&self, index: usize) -> u64 {
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        ((word(index / 64 + 1) << 64 | word(index / 64)) >> (index % 64)) as u64
    }

    /// Appends the lowest `count` bits of `word`, at most 64.
    #[inline]
    pub fn push(&mut self, word: u64, count: usize) {
        debug_assert!(count <= 64);
        let (word, used) = (word & low_bits(count), self.len % 64);
        match self.words.last_mut() {
            Some(last) if used != 0 => {
                *last |= word << used;
                if used + count > 64 {
                    self.words.push(word >> (64 - used));
                }
            }
            _ if count != 0 => self.words.push(word),
            _ => {}
        }
        self.len += count;
    }

    /// Appends `count` bits, from 1 to 64, for each word that `next` gives, and returns the number
    /// appended. The words must have no higher bits. It is faster than a loop of [`Bits::push`].
    #[inline(always)]
    pub fn push_while(&mut self, count: usize, mut next: impl FnMut() -> Option<u64>) -> usize {
        let mut used = self.len % 64;
        let mut last = self.words.pop_if(|_| used != 0).unwrap_or(0);
        let mut appended = 0;
        while let Some(word) = next() {
            debug_assert_eq!(word & !low_bits(count), 0);
            last |= word << used;
            if used + count >= 64 {
                self.words.push(last);
                last = word >> 1 >> (63 - used);
            }
            used = (used + count) % 64;
            appended += count;
        }
        self.words.extend((used != 0).then_some(last));
        self.len += appended;
        appended
    }

    /// Appends the bits of `other` from `first` on.
    pub fn extend_from(&mut self, other: &Self, first: usize) {
        let to_fill_a_word = (self.len.wrapping_neg() % 64).min(other.len - first);
        self.push(other.word_at(first), to_fill_a_word);
        let (first, len) = (first + to_fill_a_word, self.len + other.len - first - to_fill_a_word);
        if let [source @ .., last] = &other.words[first / 64..] {
            let shift = |low: u64, high: u64| low >> (first % 64) | high << 1 << (63 - first % 64);
            let pairs = source.iter().zip(&other.words[first / 64 + 1..]);
            self.words.extend(pairs.map(|(&low, &high)| shift(low, high)).chain([shift(*last, 0)]));
        }
        self.words.truncate(len.div_ceil(64));
        self.len = len;
    }

    /// Makes room for so many more bits.
    pub fn reserve(&mut self, count: usize) {
        self.words.reserve(count / 64 + 2);
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// A word with its lowest `count` bits set: all of them from 64 up.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        first
    })
}
