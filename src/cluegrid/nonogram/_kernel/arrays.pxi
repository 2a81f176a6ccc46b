# C arrays, and the checks that keep an index inside one. Python needs no twin of these.

cdef enum:
    MOST_ARRAYS = 16
    MOST_ITEMS = 0x7FFFFFFF  # an index is a C int


@cython.final
cdef class Arrays:
    """Hands out zeroed arrays, and frees them all when it goes."""

    cdef void* owned[MOST_ARRAYS]
    cdef int count

    cdef void* new(self, int64_t items, size_t item_size) except NULL:
        cdef void* array = NULL
        if items <= MOST_ITEMS and self.count < MOST_ARRAYS:
            array = PyMem_RawCalloc(<size_t>items, item_size)
        if array == NULL:
            raise MemoryError
        self.owned[self.count] = array
        self.count += 1
        return array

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
