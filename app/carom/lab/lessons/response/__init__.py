"""#response: what two balls do when they meet."""
