"""Shapes, and what can be asked of two of them."""
