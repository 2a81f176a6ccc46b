# Ranking the cells that touch no number, as candidates for a guess.

def group_by_neighbors(
    frozenset interior not None, frozenset unknown not None, Offsets offsets not None
):
    """Return the interior's cells by their numbers of neighbours `(in_interior, constrained)`."""
    cdef Arrays arrays = Arrays()
    cdef char* is_interior = <char*>arrays.new(offsets.size, 1)
    cdef char* is_unknown = <char*>arrays.new(offsets.size, 1)
    cdef const int* around
    cdef int cell, in_interior, in_all, i
    cdef dict cells_by_counts = {}
    for cell in interior:
        is_interior[within(cell, offsets.size)] = True
    for cell in unknown:
        is_unknown[within(cell, offsets.size)] = True
    for cell in range(offsets.size):
        if is_interior[cell]:
            in_all = offsets.mines_around(cell, is_unknown)
            in_interior = offsets.mines_around(cell, is_interior)
            (<list>cells_by_counts.setdefault((in_interior, in_all - in_interior), [])).append(cell)
    return cells_by_counts
