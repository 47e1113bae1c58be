"""`World` as its users see it. The work is done in `engine`."""
