"""The ways to show a match: full screen, plain lines and JSON lines."""
