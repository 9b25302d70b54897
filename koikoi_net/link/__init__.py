"""A sitting, from the first byte to the last rematch, with no I/O. Start at `sitting.py`."""
