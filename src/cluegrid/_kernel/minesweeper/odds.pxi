# Weighing the regions' counts. The weights outgrow machine words, so they stay Python's integers.

@cython.final
cdef class Group:
    """Cells that each hold a mine with the chance `mine_weight / total_weight`."""

    cdef readonly object cells
    cdef readonly object mine_weight
    cdef readonly object total_weight

    def __cinit__(self, cells, mine_weight, total_weight):
        self.cells = cells
        self.mine_weight = mine_weight
        self.total_weight = total_weight

    @property
    def risk(self):
        """The exact chance that any one of the cells is a mine."""
        return Fraction(self.mine_weight, self.total_weight)

    @property
    def safety(self):
        """The chance that any one of the cells is safe."""
        return (self.total_weight - self.mine_weight) / self.total_weight


def box_groups(list boxes not None, list weights not None, total_weight):
    """Return a group for each box of a region, given the weights of the region's layouts."""
    cdef list groups = []
    for cells, mines_in_box in boxes:
        mine_weight = dot(mines_in_box, weights, 0)
        groups.append(Group.__new__(Group, cells, mine_weight, total_weight * len(cells)))
    return groups


def correlate(list shorter not None, list longer not None):
    """Return the dot product of `shorter` with each stretch of `longer` of the same length."""
    return [dot(shorter, longer, offset) for offset in range(len(longer) - len(shorter) + 1)]


cdef dot(list shorter, list longer, Py_ssize_t offset):
    """Return the dot product of `shorter` with the part of `longer` that starts at `offset`."""
    cdef Py_ssize_t i
    total = 0
    PyErr_CheckSignals()
    for i in range(len(shorter)):
        total += shorter[i] * longer[offset + i]
    return total


def convolve(list first not None, list second not None):
    """Return the layout counts of two independent parts of the board, taken together."""
    cdef list joint = [0] * (len(first) + len(second) - 1)
    cdef Py_ssize_t i, j
    for i in range(len(first)):
        PyErr_CheckSignals()
        for j in range(len(second)):
            joint[i + j] += first[i] * second[j]
    return joint
