"""The home folder: keys, settings, friends and matches."""
