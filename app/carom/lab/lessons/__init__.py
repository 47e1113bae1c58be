"""The lessons: one file or folder each."""
