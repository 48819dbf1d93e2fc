cdef int EAST, SOUTH, SOUTH_EAST

cpdef long scan(unsigned char[:, ::1] walls, int[:, ::1] rects)
