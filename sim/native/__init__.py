"""The only code that knows Numba's insides: compiling, the cache, records, pointers and bits."""
