"""#crowds: one gas under three ways of finding its collisions."""
