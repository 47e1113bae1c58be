"""Scenes coming in, going out, and kept in the browser."""
