"""Geometry and simulation: standard library only, with no I/O, clock or unseeded randomness."""
