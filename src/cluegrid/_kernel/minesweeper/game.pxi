# Revealing cells, and the cascade from a 0.

cdef enum:
    LEAF_SIZE = 512  # of a persistent array, as in _core/persistent.py
    CACHED_LEAVES = 16


@cython.final
cdef class LeafCache:
    """Reads and writes the codes in a `Draft`. It caches leaves, to save calls into Python."""

    cdef object draft
    cdef list leaves  # a leaf or None for each slot of the cache
    cdef int first_indices[CACHED_LEAVES]  # the index at which the leaf in each slot begins

    def __cinit__(self, draft):
        self.draft = draft
        self.leaves = [None] * CACHED_LEAVES

    cdef inline leaf_at(self, int index):
        cdef int first_index = index - index % LEAF_SIZE
        cdef int slot = (index // LEAF_SIZE) % CACHED_LEAVES
        if self.first_indices[slot] != first_index or self.leaves[slot] is None:
            self.leaves[slot] = self.draft.leaf_at(index)
            self.first_indices[slot] = first_index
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
        else:
            # The draft may replace the leaf with a wider one, which would leave the cache stale.
            self.draft[index] = code
            self.leaves = [None] * CACHED_LEAVES
        return 0


def reveal_cells(cells, bytes layout not None, Offsets offsets not None, draft, bint cascade):
    """Write the numbers of some hidden safe cells into `draft`, and return how many were written.

    With `cascade`, each 0 also reveals its hidden neighbours.
    """
    cdef LeafCache codes = LeafCache(draft)
    cdef list zeros = []  # the revealed zeros whose neighbours are yet to be revealed
    cdef int revealed = len(cells)
    cdef int index, neighbor, number, i
    cdef const int* around
    offsets.check_length(layout)
    for index in cells:
        number = offsets.mines_around(within(index, offsets.size), layout)
        codes.write(index, ZERO + number)
        if number == 0 and cascade:
            zeros.append(index)
    while zeros:
        index = zeros.pop()
        around = offsets.around(index)
        for i in range(1, around[0] + 1):
            neighbor = index + around[i]
            if codes.read(neighbor) == HIDDEN:
                number = offsets.mines_around(neighbor, layout)
                codes.write(neighbor, ZERO + number)
                revealed += 1
                if number == 0:
                    zeros.append(neighbor)
    return revealed
