"""The hot loops, in Cython's pure-Python mode. Each module here is compiled where there is a C compiler."""
