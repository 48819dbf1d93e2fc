import cython

@cython.locals(
    walked=cython.int[::1], parent=cython.int[::1], earliest=cython.int[::1], portal=cython.int[::1],
    count=int, seen=int, root=int, rect=int, above=int, place=int,
)
cpdef find_blocks(
    const int[::1] first, const int[::1] targets, int[::1] island, int[::1] order, int[::1] block, int[::1] hinge
)
