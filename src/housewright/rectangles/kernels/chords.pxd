import cython

cdef int EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WALLS, WEST

@cython.locals(below=cython.int[::1], y=Py_ssize_t)
cpdef tuple find_chords(const unsigned char[:, ::1] walls, Py_ssize_t columns, int[:, ::1] across, int[:, ::1] down)

@cython.locals(latest=cython.int[::1], ends=cython.int[::1])
cpdef find_meetings(
    const int[:, ::1] across, const int[:, ::1] down, Py_ssize_t columns, int[::1] starts, int[::1] met
)
