"""#tunnelling: what a test made once a frame misses."""
