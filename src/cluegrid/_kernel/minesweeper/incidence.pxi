# Which cells are in which constraints, as flat arrays. It stands in for `constraints_by_cell`.
#
# Here a cell is its position among the sorted cells of all the constraints.

cdef struct Member:  # the fact that a cell is in a constraint
    int board_index
    int constraint


cdef int compare_members(const void* first, const void* second) noexcept nogil:
    """Order members by cell and then by constraint, for `qsort`."""
    cdef const Member* one = <const Member*>first
    cdef const Member* other = <const Member*>second
    if one.board_index != other.board_index:
        return -1 if one.board_index < other.board_index else 1
    return one.constraint - other.constraint


@cython.final
cdef class Incidence:
    """The cells of each constraint, and the constraints of each cell. All the lists ascend."""

    cdef Arrays arrays
    cdef int constraint_count
    cdef int cell_count
    cdef int* board_indices  # for each cell
    cdef Ints* cells_of  # each constraint
    cdef Ints* constraints_of  # each cell

    def __cinit__(self, constraints):
        cdef list cell_sets = [cells_of_constraint(constraint) for constraint in constraints]
        cdef int64_t member_count = 0
        cdef frozenset cells
        for cells in cell_sets:
            member_count += len(cells)
        self.arrays = Arrays()
        self.constraint_count = len(cell_sets)
        self.board_indices = <int*>self.arrays.new(member_count, sizeof(int))
        self.cells_of = <Ints*>self.arrays.new(self.constraint_count, sizeof(Ints))
        self.constraints_of = <Ints*>self.arrays.new(member_count, sizeof(Ints))
        cdef int* cell_items = <int*>self.arrays.new(member_count, sizeof(int))
        cdef int* constraint_items = <int*>self.arrays.new(member_count, sizeof(int))
        cdef Member* members = <Member*>self.arrays.new(member_count, sizeof(Member))

        cdef int i = 0
        cdef int index
        for index in range(self.constraint_count):
            PyErr_CheckSignals()
            self.cells_of[index].items = cell_items + i
            for board_index in <frozenset>cell_sets[index]:
                members[i] = Member(board_index, index)
                i += 1
        qsort(members, member_count, sizeof(Member), compare_members)

        cdef int cell = -1
        for i in range(member_count):
            if i == 0 or members[i].board_index != members[i - 1].board_index:
                cell += 1
                self.board_indices[cell] = members[i].board_index
                self.constraints_of[cell].items = constraint_items + i
            push(&self.constraints_of[cell], members[i].constraint)
            push(&self.cells_of[members[i].constraint], cell)
        self.cell_count = cell + 1


cdef inline frozenset cells_of_constraint(constraint):
    """Return `constraint.cells`, by its index, which is quicker than by its name."""
    return <frozenset?><object>PyTuple_GetItem(constraint, 0)
