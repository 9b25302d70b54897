"""A home in one file, under a passphrase."""
