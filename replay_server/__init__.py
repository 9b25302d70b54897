"""The replay server: an archive of verified matches, a web viewer and a relay."""
