"""#circles: two circles collide when their centres are nearer than the sum of their radii."""
