"""Builds the compiled engine, which app/carom/loader.py loads."""
