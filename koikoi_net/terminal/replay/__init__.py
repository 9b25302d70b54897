"""The full screen for a match that has been played, and its review."""
