"""The page where the reader writes a game of their own."""
