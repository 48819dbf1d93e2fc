import cython

@cython.locals(island=cython.int[::1], found=cython.int[::1])
cpdef islands(const int[::1] first, const int[::1] targets)
@cython.locals(way_out=cython.int[::1], exits=cython.int[::1])
cpdef branches(const int[::1] first, const int[::1] targets)
