import cython

cdef int EAST, SOUTH, SOUTH_EAST

@cython.locals(souths=cython.int[::1], easts=cython.int[::1], met=cython.uchar)
cpdef Py_ssize_t scan(const unsigned char[:, ::1] walls, Py_ssize_t columns, int[:, ::1] rects)
