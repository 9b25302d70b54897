"""What the page shows, as JSON with whole sentences. It runs in the worker, and has no I/O."""
