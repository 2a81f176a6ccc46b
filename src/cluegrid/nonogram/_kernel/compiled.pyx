# cython: language_level=3, cdivision=True, auto_pickle=False, binding=False
"""The kernel, as one extension. It is plain C underneath, with nothing that a compiler may lack.

Whatever Python hands in is checked once, on its way into a flat array. The loops over those arrays
touch no Python object, but call `deadline.check()` every few milliseconds, which is also where
Ctrl-C is raised.
"""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree, PyMem_RawRealloc
from cpython.sequence cimport PySequence_Fast, PySequence_Fast_GET_ITEM, PySequence_Fast_GET_SIZE
from cpython.tuple cimport PyTuple_GetItem
from libc.float cimport DBL_MAX
from libc.math cimport exp, fabs, log
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcpy, memset

from cluegrid.nonogram._model.clue import run_of

cdef enum:
    EMPTY = 0
    LINES_PER_CHECK = 64  # of the deadline, while lines are read in

include "arrays.pxi"
include "tracing.pxi"
include "bits.pxi"
include "line.pxi"
include "memo.pxi"
include "crossings.pxi"
include "propagator.pxi"
include "probing.pxi"
include "marginals.pxi"
include "messages.pxi"
include "clauses.pxi"
include "aspif.pxi"
include "proposals.pxi"
