# Remembering fits, as `Frame.remembering` does. Probing meets the same lines again and again.
#
# It is a hash table in which a new entry simply replaces the old one in its slot.

cdef enum:
    MEMO_WORDS = 1 << 16  # few enough for the processor's cache
    FITS_BEFORE_MEMO = 3000  # a shorter search is over before a table would pay for itself
    MOST_MEMO_OPTIONS = 64  # words of one line


@cython.final
cdef class Memo:
    """An entry is a line's number and whether it fits, its options, and the options kept."""

    cdef Word* entries
    cdef int entry_words, slot_bits, unremembered

    def __cinit__(self, int64_t most_options):
        if most_options <= MOST_MEMO_OPTIONS:
            self.entry_words = 1 + 2 * <int>most_options
            while self.entry_words << (self.slot_bits + 1) <= MEMO_WORDS:
                self.slot_bits += 1

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cdef inline const Word* fit(
        self, int index, const Line* line, const Word* options, int colors, Fit* found
    ) noexcept nogil:
        """Return the options that some placement uses, or NULL if there is no placement."""
        if self.entries == NULL:
            self.wait()
            return found.options if fit(line, options, colors, found) else NULL
        cdef int words = colors * line.words, word
        cdef Word name = index + 1, mixed = name
        for word in range(words):
            mixed = (mixed ^ mixed >> 32 ^ options[word]) * 0x9E3779B97F4A7C15ULL  # Fibonacci
        cdef Word* entry = self.entries + (mixed >> (64 - self.slot_bits)) * self.entry_words
        cdef Word differences = entry[0] >> 1 ^ name
        for word in range(words):
            differences |= entry[1 + word] ^ options[word]
        if differences:
            entry[0] = name << 1 | <Word>fit(line, options, colors, found)
            for word in range(words):
                entry[1 + word], entry[1 + words + word] = options[word], found.options[word]
        return entry + 1 + words if entry[0] & 1 else NULL

    cdef inline void wait(self) noexcept nogil:
        """Make the table when its time has come. If there is no memory for it, do without."""
        if self.entry_words and self.unremembered < FITS_BEFORE_MEMO:
            self.unremembered += 1
            if self.unremembered == FITS_BEFORE_MEMO:
                self.entries = <Word*>PyMem_RawCalloc(self.entry_words << self.slot_bits, 8)
