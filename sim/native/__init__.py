"""The only code that uses Numba's internals: compiling, the cache, records, pointers and bits."""
