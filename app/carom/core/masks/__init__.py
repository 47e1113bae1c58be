"""Pixel masks."""
