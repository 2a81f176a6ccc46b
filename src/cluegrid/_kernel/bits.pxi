# Sets of positions in a line, as machine words: bit p stands for position p.
#
# A line of n cells has the boundaries 0 to n, so up to 63 cells fit in one word. A longer line is a
# *wide* set: an array of words, the lowest first.

ctypedef uint64_t Word

cdef enum:
    WORD_BITS = 64

# A de Bruijn sequence: each shift of it has other top six bits.
cdef Word DE_BRUIJN = 0x03F79D71B4CB0A89ULL
cdef int POSITION_OF[WORD_BITS]
for _shift in range(WORD_BITS):
    POSITION_OF[DE_BRUIJN << <int>_shift >> 58] = _shift


cdef inline int lowest(Word bits) noexcept nogil:
    """Return the position of the lowest set bit."""
    return POSITION_OF[(bits & (~bits + 1)) * DE_BRUIJN >> 58]


cdef inline int bit_count(Word bits) noexcept nogil:
    """Add up the bits in pairs, then in fours, then in bytes, and then add up the bytes."""
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return <int>(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56)


cdef inline Word bit_of(unsigned int position) noexcept nogil:
    """Return a position's bit within its own word."""
    return <Word>1 << position % WORD_BITS


cdef inline bint holds(const Word* bits, unsigned int position) noexcept nogil:
    return bits[position // WORD_BITS] & bit_of(position) != 0


cdef inline Word slide_up(Word boundaries, Word passable) noexcept nogil:
    """Return `boundaries` and all that they reach by crossing `passable` cells upward."""
    return boundaries | (((boundaries & passable) + passable) ^ passable)


cdef inline Word slide_down(Word boundaries, Word passable) noexcept nogil:
    """Return `boundaries` and all that they reach by crossing `passable` cells downward.

    Taking all six strides is quicker than asking whether the next is needed.
    """
    cdef int doublings
    for doublings in range(6):
        boundaries |= boundaries >> (1 << doublings) & passable
        passable &= passable >> (1 << doublings)
    return boundaries


cdef inline Word fitting(Word cells, int length) noexcept nogil:
    """Return where a stretch of `length` can start, if it must lie within `cells`."""
    cdef int checked = 1
    while checked * 2 < length:
        cells &= cells >> checked
        checked *= 2
    return cells & cells >> (length - checked)


cdef inline Word covered(Word starts, int length) noexcept nogil:
    """Return the cells under the stretches of `length` that begin at `starts`."""
    cdef int painted = 1
    while painted * 2 < length:
        starts |= starts << painted
        painted *= 2
    return starts | starts << (length - painted)


# The same for wide sets, which change in place.

cdef inline Word shifted_up(const Word* bits, int word, unsigned int by) noexcept nogil:
    """Return one word of `bits << by`."""
    word -= <int>(by // WORD_BITS)
    by %= WORD_BITS
    cdef Word own = bits[word] if word >= 0 else 0, below = bits[word - 1] if word > 0 else 0
    return own << by | below >> 1 >> (63 - by)  # in two steps, as C cannot shift by 64


cdef inline Word shifted_down(
    const Word* bits, int words, int word, unsigned int by
) noexcept nogil:
    """Return one word of `bits >> by`."""
    word += <int>(by // WORD_BITS)
    by %= WORD_BITS
    cdef Word own = bits[word] if word < words else 0
    cdef Word above = bits[word + 1] if word + 1 < words else 0
    return own >> by | above << 1 << (63 - by)


cdef inline void slide_up_wide(Word* boundaries, const Word* passable, int words) noexcept nogil:
    cdef Word carry = 0
    cdef int word
    for word in range(words):
        boundaries[word] = slide_up(boundaries[word] | carry, passable[word])
        carry = (boundaries[word] & passable[word]) >> 63


cdef inline void slide_down_wide(Word* boundaries, const Word* passable, int words) noexcept nogil:
    cdef Word carry = 0
    cdef int word
    for word in reversed(range(words)):
        boundaries[word] |= carry & passable[word]
        if boundaries[word]:
            boundaries[word] = slide_down(boundaries[word], passable[word])
        carry = boundaries[word] << 63


cdef inline void fitting_wide(Word* cells, int length, int words) noexcept nogil:
    cdef int checked = 1, stride, word
    while checked < length:
        stride = min(checked, length - checked)
        for word in range(words):
            cells[word] &= shifted_down(cells, words, word, stride)
        checked += stride


cdef inline void covered_wide(Word* starts, int length, int words) noexcept nogil:
    cdef int painted = 1, stride, word
    while painted < length:
        stride = min(painted, length - painted)
        for word in reversed(range(words)):
            starts[word] |= shifted_up(starts, word, stride)
        painted += stride


cdef object as_int(const Word* bits, int words):
    if words == 1:
        return bits[0]
    cdef bytearray data = bytearray(8 * words)
    cdef int byte
    for byte in range(8 * words):
        data[byte] = bits[byte // 8] >> byte % 8 * 8 & 0xFF
    return int.from_bytes(data, "little")


cdef int read_int(object number, Word* bits, int words) except -1:
    if words == 1:
        bits[0] = number
        return 0
    cdef bytes data = number.to_bytes(8 * words, "little")
    cdef int byte
    memset(bits, 0, words * sizeof(Word))
    for byte in range(8 * words):
        bits[byte // 8] |= <Word><unsigned char>data[byte] << byte % 8 * 8
    return 0
