# The twin of nonogram/_solve/lines/bits.py: sets of positions in a line, as machine words.
#
# Bit p stands for position p. A line of n cells has the boundaries 0 to n, so up to 63 cells fit in
# one word. A longer line needs a *wide* set: an array of words, with the lowest positions first.

ctypedef uint64_t Word

cdef enum:
    WORD_BITS = 64
    WORD_BYTES = 8
    TOP_BIT = WORD_BITS - 1
    POSITION_BITS = 6  # A position within a word has this many binary digits.
    NOWHERE = -1  # In place of a position.

# Each left shift of this de Bruijn sequence has different top six bits. Multiplying by a single bit
# is such a shift, so a table can turn the top six bits of the product into the bit's position.
cdef Word DE_BRUIJN = 0x03F79D71B4CB0A89ULL
cdef int POSITION_OF[WORD_BITS]
for _shift in range(WORD_BITS):
    POSITION_OF[(DE_BRUIJN << <int>_shift) >> (WORD_BITS - POSITION_BITS)] = _shift


cdef inline int lowest(Word bits) noexcept nogil:
    """Return the lowest position in a set that is not empty."""
    cdef Word lowest_bit = bits & (~bits + 1)
    return POSITION_OF[(lowest_bit * DE_BRUIJN) >> (WORD_BITS - POSITION_BITS)]


cdef inline Word without_lowest(Word bits) noexcept nogil:
    return bits & (bits - 1)


cdef inline int bit_count(Word bits) noexcept nogil:
    """Count the set bits: in each pair, then in each four, then in each byte, and then in all."""
    cdef Word in_pairs = bits - ((bits >> 1) & 0x5555555555555555ULL)
    cdef Word low_pairs = 0x3333333333333333ULL
    cdef Word in_fours = (in_pairs & low_pairs) + ((in_pairs >> 2) & low_pairs)
    cdef Word in_bytes = (in_fours + (in_fours >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    # This product has the sum of all the bytes in its top byte.
    return <int>((in_bytes * 0x0101010101010101ULL) >> 56)


cdef inline int highest(Word bits) noexcept nogil:
    """Return the highest position in a set that is not empty."""
    cdef int doublings
    for doublings in range(POSITION_BITS):  # This sets every bit below the highest.
        bits |= bits >> (1 << doublings)
    return lowest(bits ^ (bits >> 1))


cdef inline Word bit_of(unsigned int position) noexcept nogil:
    """Return a position's bit within its own word."""
    return <Word>1 << (position % WORD_BITS)


cdef inline bint contains(const Word* bits, unsigned int position) noexcept nogil:
    """Return whether a position is in a wide set."""
    return (bits[position // WORD_BITS] & bit_of(position)) != 0


cdef inline Word slide_up(Word boundaries, Word passable) noexcept nogil:
    """Return `boundaries` and every boundary that they reach upward across `passable` cells."""
    return boundaries | (((boundaries & passable) + passable) ^ passable)


cdef inline Word slide_down(Word boundaries, Word passable) noexcept nogil:
    """Return `boundaries` and every boundary that they reach downward across `passable` cells.

    Taking all the strides from 1 to 32 is quicker than asking whether the next is needed.
    """
    cdef int doublings, stride
    for doublings in range(POSITION_BITS):
        stride = 1 << doublings
        boundaries |= (boundaries >> stride) & passable
        passable &= passable >> stride
    return boundaries


cdef inline Word fitting(Word cells, int length) noexcept nogil:
    """Return the positions at which a stretch of `length` can start and lie within `cells`."""
    cdef int checked_length = 1
    while checked_length * 2 < length:
        cells &= cells >> checked_length
        checked_length *= 2
    return cells & (cells >> (length - checked_length))


cdef inline Word covered(Word starts, int length) noexcept nogil:
    """Return the cells under the stretches of `length` that begin at `starts`."""
    cdef Word cells = starts
    cdef int covered_length = 1
    while covered_length * 2 < length:
        cells |= cells << covered_length
        covered_length *= 2
    return cells | (cells << (length - covered_length))


# The same operations for wide sets. Each `_wide` function changes its first argument in place.

cdef inline Word shifted_up(const Word* bits, int word, unsigned int distance) noexcept nogil:
    """Return one word of `bits << distance`."""
    cdef int source = word - <int>(distance // WORD_BITS)
    cdef unsigned int shift = distance % WORD_BITS
    cdef Word own = bits[source] if source >= 0 else 0
    cdef Word below = bits[source - 1] if source > 0 else 0
    # `below` is shifted in two steps, since C cannot shift a word by 64.
    return (own << shift) | (below >> 1 >> (TOP_BIT - shift))


cdef inline Word shifted_down(
    const Word* bits, int words, int word, unsigned int distance
) noexcept nogil:
    """Return one word of `bits >> distance`."""
    cdef int source = word + <int>(distance // WORD_BITS)
    cdef unsigned int shift = distance % WORD_BITS
    cdef Word own = bits[source] if source < words else 0
    cdef Word above = bits[source + 1] if source + 1 < words else 0
    return (own >> shift) | (above << 1 << (TOP_BIT - shift))


cdef inline void slide_up_wide(Word* boundaries, const Word* passable, int words) noexcept nogil:
    cdef Word carry = 0
    cdef int word
    for word in range(words):
        boundaries[word] = slide_up(boundaries[word] | carry, passable[word])
        carry = (boundaries[word] & passable[word]) >> TOP_BIT


cdef inline void slide_down_wide(Word* boundaries, const Word* passable, int words) noexcept nogil:
    cdef Word carry = 0
    cdef int word
    for word in reversed(range(words)):
        boundaries[word] |= carry & passable[word]
        if boundaries[word]:
            boundaries[word] = slide_down(boundaries[word], passable[word])
        carry = boundaries[word] << TOP_BIT


cdef inline void fitting_wide(Word* cells, int length, int words) noexcept nogil:
    cdef int checked_length = 1
    cdef int stride, word
    while checked_length < length:
        stride = min(checked_length, length - checked_length)
        for word in range(words):
            cells[word] &= shifted_down(cells, words, word, stride)
        checked_length += stride


cdef inline void covered_wide(Word* starts, int length, int words) noexcept nogil:
    cdef int covered_length = 1
    cdef int stride, word
    while covered_length < length:
        stride = min(covered_length, length - covered_length)
        for word in reversed(range(words)):
            starts[word] |= shifted_up(starts, word, stride)
        covered_length += stride


# The part of a wide set that lies in `range(start, stop)`. That range may be empty or backward, but
# must otherwise lie within the set's words.

cdef inline Word span_word(int start, int stop, int word) noexcept nogil:
    """Return one word of the set `range(start, stop)`. The range must reach into that word."""
    cdef int cut_below = max(start - word * WORD_BITS, 0)
    cdef int cut_above = max((word + 1) * WORD_BITS - stop, 0)
    return (~<Word>0 << cut_below) & (~<Word>0 >> cut_above)


cdef inline int first_within(const Word* bits, int start, int stop) noexcept nogil:
    """Return the lowest position of a wide set in a range, or NOWHERE."""
    cdef Word found
    cdef int word
    if start < stop:
        for word in range(start // WORD_BITS, (stop - 1) // WORD_BITS + 1):
            found = bits[word] & span_word(start, stop, word)
            if found:
                return word * WORD_BITS + lowest(found)
    return NOWHERE


cdef inline int last_within(const Word* bits, int start, int stop) noexcept nogil:
    """Return the highest position of a wide set in a range, or NOWHERE."""
    cdef Word found
    cdef int word
    if start < stop:
        for word in reversed(range(start // WORD_BITS, (stop - 1) // WORD_BITS + 1)):
            found = bits[word] & span_word(start, stop, word)
            if found:
                return word * WORD_BITS + highest(found)
    return NOWHERE


cdef inline bint any_within(const Word* bits, int start, int stop) noexcept nogil:
    return first_within(bits, start, stop) != NOWHERE


cdef inline bint all_within(const Word* cells, int start, int stop) noexcept nogil:
    return stretch_stop(cells, start) >= stop


cdef inline void remove_within(Word* bits, int start, int stop) noexcept nogil:
    cdef int word
    if start < stop:
        for word in range(start // WORD_BITS, (stop - 1) // WORD_BITS + 1):
            bits[word] &= ~span_word(start, stop, word)


cdef inline int stretch_stop(const Word* cells, int start) noexcept nogil:
    """Return the first position from `start` on that is not in a wide set of a line's cells."""
    cdef int word = start // WORD_BITS
    cdef Word outside = ~cells[word] & ~(bit_of(start) - 1)
    while not outside:  # The words also hold the line's last boundary, which is no cell.
        word += 1
        outside = ~cells[word]
    return word * WORD_BITS + lowest(outside)


# Converting between wide sets and Python's ints. This goes byte by byte, so that it works with
# either byte order.

cdef object as_int(const Word* bits, int words):
    """Return a wide set as an int."""
    if words == 1:
        return bits[0]
    cdef bytearray data = bytearray(WORD_BYTES * words)
    cdef int byte, shift
    for byte in range(WORD_BYTES * words):
        shift = (byte % WORD_BYTES) * 8
        data[byte] = (bits[byte // WORD_BYTES] >> shift) & 0xFF
    return int.from_bytes(data, "little")


cdef list as_ints(const Word* sets, int count, int words):
    """Return `count` wide sets, which lie one after another, as a list of ints."""
    cdef int index
    return [as_int(sets + index * words, words) for index in range(count)]


cdef int read_int(object number, Word* bits, int words) except -1:
    """Store an int in the wide set `bits`."""
    if words == 1:
        bits[0] = number
        return 0
    cdef bytes data = number.to_bytes(WORD_BYTES * words, "little")
    cdef int byte, shift
    memset(bits, 0, words * sizeof(Word))
    for byte in range(WORD_BYTES * words):
        shift = (byte % WORD_BYTES) * 8
        bits[byte // WORD_BYTES] |= <Word><unsigned char>data[byte] << shift
    return 0
