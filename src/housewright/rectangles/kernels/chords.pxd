cdef int EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WALLS, WEST

cpdef tuple find_chords(const unsigned char[:, ::1] walls, int[:, ::1] across, int[:, ::1] down, int[::1] below)
cpdef find_meetings(const int[:, ::1] across, const int[:, ::1] down, int[::1] latest, int[::1] starts, int[::1] met)
