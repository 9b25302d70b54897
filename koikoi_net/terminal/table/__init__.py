"""The full screen during a match."""
