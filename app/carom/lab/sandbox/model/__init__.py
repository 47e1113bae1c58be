"""The open scene, and every way to change it."""
