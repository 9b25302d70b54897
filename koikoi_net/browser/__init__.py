"""The page that plays: its files, its runtime, and the Python that runs in its worker."""
