"""Loading and saving on disk."""
