"""#dodge: a small game. rules.py is the part to copy."""
