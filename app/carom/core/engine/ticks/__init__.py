"""Forces and resting contact, between fixed ticks."""
