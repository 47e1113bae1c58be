"""Every threshold of the engine, with its reason. docs/physics.md explains them to users."""

# Lengths, speeds and masses stay below this, so that a product of four cannot overflow.
LARGEST = 1e50

# A touching pair whose approach is below this share of its speed is moving in parallel: the
# impulse would be lost in rounding, and the same hit would be found for ever.
ROUND_OFF = 1e-14
# "Touching" for that rule: squared distance within this share of the squared sum of the radii.
TOUCHING = 1e-12
# Against an obstacle, a ball is at least this wide, as a share of the box. Rounding could
# otherwise leave a ball of radius 0 on the far side of the segment it has just hit.
THINNEST = 1e-10

# Inelastic collapse. A hit is close if the gap it closed was under this share of the radius.
CLOSE_GAP = 1e-2
# After this many close hits in a row a ball bounces elastically, until it has room again.
CLOSE_HITS = 24

# Jams. A hit is tight if the gap it closed was under this share of the radius.
TIGHT_GAP = 1e-4
# After this many tight hits in a row a ball is jammed...
TIGHT_HITS = 1000
# ...plus this many times the root of the world's mass ratio, because a light ball really does
# turn a heavy one round in about pi times that root.
TIGHT_HITS_PER_ROOT = 20
# A jammed ball loses its speed along each hit. If this many such hits don't free it, it stops.
JAMMED_HITS = 8

# Gravity. A hit no faster than a fall from this height does not bounce: the lesser of so many
# pixels and this share of the smallest radius.
RESTING_DROP = 0.6
RESTING_DROP_PER_RADIUS = 0.08
# Near restitution 1 that speed shrinks, down to this share, so that a gas keeps its energy.
ELASTIC_RESTING_SHARE = 0.1
# Ticks come at a multiple of this rate, fast enough that two of them add no more than that speed.
TICK_RATE = 60
MOST_TICK_RATE = 32 * TICK_RATE
# Overlap that is left alone, as a share of the resting drop. It keeps contacts from flickering.
SLOP = 0.1
# Overlap beyond that is undone by at most this share of the smaller radius in a tick.
MOST_SHIFT = 0.2
# Sweeps of the contact solver in a tick: as many as this many contact visits allow, within limits.
CONTACT_VISITS = 2000
FEWEST_SWEEPS = 5
MOST_SWEEPS = 40
# A heap sleeps once every ball has been slower than this share of the resting speed for this long.
CALM_SHARE = 0.025
CALM_SECONDS = 0.5
