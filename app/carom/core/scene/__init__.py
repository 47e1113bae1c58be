"""Scenes: the value, and its forms as a file, a link and a CSV."""
