# cython: language_level=3, cdivision=True, auto_pickle=False, binding=False
"""The kernel, as one extension. It is plain C underneath, with nothing that a compiler may lack.

This file declares what all the `.pxi` files share, and then includes them. They have one namespace.

Whatever Python hands in is checked once, on its way into a flat array. The loops over those arrays
touch no Python object, but call `deadline.check()` every few milliseconds, which is also where
Ctrl-C is raised.

A C function that can raise an exception needs a result that signals it. So a function that has
nothing to return is declared as `int ... except -1`, and ends with `return 0`.
"""

from array import array
from fractions import Fraction
from math import comb

from cluegrid.errors import BudgetExceededError

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree, PyMem_RawRealloc
from cpython.ref cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_ITEM, PySequence_Fast_GET_SIZE
from cpython.tuple cimport PyTuple_GetItem
from libc.float cimport DBL_MAX
from libc.math cimport exp, fabs, log
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memset

cdef enum:
    EMPTY = 0  # The colour of a nonogram's background.

    # How much a loop may do between two checks of the deadline, or for Ctrl-C.
    LINES_PER_CHECK = 64  # For a loop in which each step walks a whole line.
    CELLS_PER_CHECK = 1 << 16  # For a pass over a board.
    WORK_PER_CHECK = 100_000  # For a search, in small steps such as a word swept: a few ms.

    MOST_ARRAYS = 16  # In one `Arrays`.
    MOST_ITEMS = 0x7FFFFFFF  # In one array, so that an index is a C int.


@cython.final
cdef class Arrays:
    """An owner of C arrays, which frees them all when it is itself freed."""

    cdef void* owned[MOST_ARRAYS]
    cdef int count

    cdef void* new(self, int64_t items, size_t item_size) except NULL:
        """Return a new array that is filled with zeros, or raise `MemoryError`."""
        cdef void* memory = NULL
        if items <= MOST_ITEMS and self.count < MOST_ARRAYS:
            memory = PyMem_RawCalloc(<size_t>items, item_size)
        if memory == NULL:
            raise MemoryError
        self.owned[self.count] = memory
        self.count += 1
        return memory

    def __dealloc__(self):
        for index in range(self.count):
            PyMem_RawFree(self.owned[index])


cdef inline int within(Py_ssize_t index, Py_ssize_t count) except -1:
    """Return `index` as a C int, or raise `IndexError` if it is not in `range(count)`."""
    if not 0 <= index < count:
        raise IndexError(f"{index} is not from 0 to {count - 1}")
    return <int>index


cdef inline Py_ssize_t field(named_tuple, int index) except? -1:
    """Return an int from a named tuple, by its index, which is quicker than by its name."""
    return <object>PyTuple_GetItem(named_tuple, index)


cdef inline int charge_work(int64_t* unchecked_work, int64_t work, deadline) except -1:
    """Add to the work since the deadline was last checked, and check it again when that is due."""
    unchecked_work[0] += work
    if unchecked_work[0] > WORK_PER_CHECK:
        unchecked_work[0] = 0
        deadline.check()
    return 0


cdef struct Ints:  # a list that has room for all that will be added to it
    int* items
    int size


cdef inline Ints new_ints(Arrays arrays, int room):
    return Ints(items=<int*>arrays.new(room, sizeof(int)), size=0)


cdef inline void push(Ints* ints, int item) noexcept:
    ints.items[ints.size] = item
    ints.size += 1


cdef inline int pop(Ints* ints) noexcept:
    ints.size -= 1
    return ints.items[ints.size]


include "nonogram/clue.pxi"
include "nonogram/draft.pxi"
include "nonogram/bits.pxi"
include "nonogram/line.pxi"
include "nonogram/frame.pxi"
include "nonogram/propagator.pxi"
include "nonogram/probing.pxi"
include "nonogram/marginals.pxi"
include "nonogram/messages.pxi"
include "nonogram/encoding.pxi"
include "nonogram/aspif.pxi"
include "nonogram/reading.pxi"
include "nonogram/one_line.pxi"
include "nonogram/offers.pxi"
include "nonogram/contradiction.pxi"
include "nonogram/sketch.pxi"
include "nonogram/pieces.pxi"
include "nonogram/trials.pxi"
include "nonogram/hardness.pxi"

include "minesweeper/numbering.pxi"
include "minesweeper/game.pxi"
include "minesweeper/statistics.pxi"
include "minesweeper/incidence.pxi"
include "minesweeper/constraints.pxi"
include "minesweeper/sweep.pxi"
include "minesweeper/odds.pxi"
include "minesweeper/lookahead.pxi"
include "minesweeper/endgame.pxi"
