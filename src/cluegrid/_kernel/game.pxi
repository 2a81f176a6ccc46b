# The cascade.

cdef enum:
    LEAF_SIZE = 512  # of a persistent array
    AT_HAND = 16  # leaves


@cython.final
cdef class Leaves:
    """Reads and writes a `Draft`, with the last few of its leaves at hand."""

    cdef object draft
    cdef list leaves
    cdef int firsts[AT_HAND]

    def __cinit__(self, draft):
        self.draft, self.leaves = draft, [None] * AT_HAND

    cdef inline leaf_at(self, int index):
        cdef int first = index - index % LEAF_SIZE, slot = index // LEAF_SIZE % AT_HAND
        if self.firsts[slot] != first or self.leaves[slot] is None:
            self.firsts[slot], self.leaves[slot] = first, self.draft.leaf_at(index)
        return self.leaves[slot]

    cdef inline int read(self, int index) except -1:
        leaf = self.leaf_at(index)
        if type(leaf) is bytearray:
            return (<bytearray>leaf)[index % LEAF_SIZE]
        return leaf[index % LEAF_SIZE]

    cdef inline int write(self, int index, int code) except -1:
        leaf = self.leaf_at(index)
        if type(leaf) is bytearray and code < 256:
            (<bytearray>leaf)[index % LEAF_SIZE] = code
        else:  # which may replace the leaf
            self.draft[index], self.leaves = code, [None] * AT_HAND
        return 0


def cascade(starts, bytes layout not None, Offsets offsets not None, draft, bint spreads):
    """Write the numbers of some hidden safe cells, and of all that zeros spread to. Count them."""
    cdef Leaves codes = Leaves(draft)
    cdef list zeros = []
    cdef int opened = len(starts), index, other, count, at
    cdef const int* around
    offsets.expect(layout)
    for index in starts:
        count = offsets.mines_around(within(index, offsets.size), layout)
        codes.write(index, ZERO + count)
        if count == 0 and spreads:
            zeros.append(index)
    while zeros:
        index = zeros.pop()
        around = offsets.around(index)
        for at in range(1, around[0] + 1):
            other = index + around[at]
            if codes.read(other) == HIDDEN:
                count = offsets.mines_around(other, layout)
                codes.write(other, ZERO + count)
                opened += 1
                if count == 0:
                    zeros.append(other)
    return opened
