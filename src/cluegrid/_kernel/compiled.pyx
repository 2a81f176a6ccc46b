# cython: language_level=3, cdivision=True, auto_pickle=False, binding=False
"""The kernel, as one extension. It is plain C underneath, with nothing that a compiler may lack.

Whatever Python hands in is checked once, on its way into a flat array. The loops over those arrays
touch no Python object, but call `deadline.check()` every few milliseconds, which is also where
Ctrl-C is raised.
"""

from array import array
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
from libc.string cimport memcmp, memcpy, memset

cdef enum:
    EMPTY = 0
    LINES_PER_CHECK = 64  # of the deadline, while lines are read in
    CELLS_PER_CHECK = 1 << 16  # for Ctrl-C, in a pass over a board
    MOST_ARRAYS = 16
    MOST_ITEMS = 0x7FFFFFFF  # of an array, so that an index is a C int


@cython.final
cdef class Arrays:
    """Hands out zeroed arrays, and frees them all when it goes."""

    cdef void* owned[MOST_ARRAYS]
    cdef int count

    cdef void* new(self, int64_t items, size_t item_size) except NULL:
        cdef void* made = NULL
        if items <= MOST_ITEMS and self.count < MOST_ARRAYS:
            made = PyMem_RawCalloc(<size_t>items, item_size)
        if made == NULL:
            raise MemoryError
        self.owned[self.count] = made
        self.count += 1
        return made

    def __dealloc__(self):
        for index in range(self.count):
            PyMem_RawFree(self.owned[index])


cdef inline int within(Py_ssize_t index, Py_ssize_t count) except -1:
    if not 0 <= index < count:
        raise IndexError(f"{index} is not from 0 to {count - 1}")
    return <int>index


cdef inline Py_ssize_t field(named_tuple, int index) except? -1:
    """Read an int from a named tuple, without the detour through its class."""
    return <object>PyTuple_GetItem(named_tuple, index)


include "clue.pxi"
include "bits.pxi"
include "line.pxi"
include "frame.pxi"
include "propagator.pxi"
include "probing.pxi"
include "marginals.pxi"
include "messages.pxi"
include "encoding.pxi"
include "aspif.pxi"
include "sketch.pxi"
include "numbering.pxi"
include "game.pxi"
include "statistics.pxi"
include "constraints.pxi"
include "sweep.pxi"
include "endgame.pxi"
