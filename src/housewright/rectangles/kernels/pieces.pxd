import cython

cdef int EAST, NORTH, SOUTH, SOUTH_EAST

@cython.locals(parents=cython.int[::1], run_at=cython.int[::1])
cpdef tuple count_pieces(const unsigned char[:, ::1] walls, Py_ssize_t columns, Py_ssize_t most_runs)

cdef int _root(int[::1] parents, int run) noexcept
