"""Every threshold of the engine, with its reason. docs/physics.md explains them to users."""

from typing import Final

# Lengths, speeds and masses stay below this, so that a product of four cannot overflow.
LARGEST: Final = 1e50

# A touching pair whose approach is below this share of its speed is moving in parallel: the
# impulse would be lost in rounding, and the same hit would be found for ever.
ROUND_OFF: Final = 1e-14
# "Touching" for that rule: squared distance within this share of the squared sum of the radii.
TOUCHING: Final = 1e-12
# Against an obstacle, a ball is at least this wide, as a share of the box. Rounding could
# otherwise leave a ball of radius 0 on the far side of the segment it has just hit.
THINNEST: Final = 1e-10

# Inelastic collapse. A hit is close if the gap it closed was under this share of a diameter.
CLOSE_GAP: Final = 1e-2
# After this many close hits in a row a ball bounces elastically, until it has room again.
CLOSE_HITS: Final = 24

# Jams. A hit is tight if the gap it closed was under this share of a diameter.
TIGHT_GAP: Final = 1e-4
# After this many tight hits in a row a ball is jammed...
TIGHT_HITS: Final = 1000
# ...plus this many times the root of the world's mass ratio, because a light ball really does
# turn a heavy one round in about pi times that root.
TIGHT_HITS_PER_ROOT: Final = 20
# A jammed ball loses its speed along each hit. If this many such hits don't free it, it stops.
JAMMED_HITS: Final = 8

# Gravity. The resting speed is that of a fall from this height, the lesser of so many pixels and
# this share of the smallest radius. A slower hit does not bounce.
RESTING_DROP: Final = 0.6
RESTING_DROP_PER_RADIUS: Final = 0.12
# Above this restitution, the resting speed shrinks, so that a gas keeps its energy.
LIVELY_RESTITUTION: Final = 0.75
# This share of the resting speed is left at restitution 1.
ELASTIC_RESTING_SHARE: Final = 0.1
# The resting speed ends a collapse, unless gravity is so weak that hits are this many times faster.
COLLAPSE_SPEEDS: Final = 100
# Ticks a second: within these limits, so many that two of them add at most the resting speed.
LEAST_TICK_RATE: Final = 60
MOST_TICK_RATE: Final = 480
TICK_RATE_STEP: Final = 15

# Overlap that is left alone, as a share of the resting drop. It keeps contacts from flickering.
SLOP: Final = 0.2
# The share of any further overlap between balls that is undone in a tick...
RECOVERY: Final = 0.1
# ...unless they are pressed together with this many times their weight, as in an overfull box.
CRUSHING_LOAD: Final = 2000
# A ball is moved out of a barrier by at most this share of its radius, or of the depth, in a tick.
MOST_SHIFT: Final = 0.25

# The contact solver's iterations in a tick: as many as so many contact visits allow, within limits.
CONTACT_VISITS: Final = 2000
FEWEST_ITERATIONS: Final = 5
MOST_ITERATIONS: Final = 40
# A deep heap needs more: this many for each ball's weight that the average contact carries.
ITERATIONS_PER_WEIGHT: Final = 1.0
# The heavier of two resting balls takes at least this share of an impulse. Otherwise the solver
# could not keep a very heavy ball from sinking into a light one.
LEAST_SHARE: Final = 0.01
# Each iteration but the last overshoots by this factor, which carries weight down a heap sooner.
OVER_RELAXATION: Final = 1.7

# A heap without friction would slosh for minutes. So a ball that is wedged on top of others, and
# slower than this many resting speeds, loses a share of its velocity in each tick.
WEDGED_SPEEDS: Final = 6
WEDGED_LOSS: Final = 0.5
# Unless it is rising, the loss in a tick is at most this share of its load, so that heaps flow.
WEDGED_FRICTION: Final = 0.05
# A ball is on top of something if the normal's upward part is more than this.
STEEPEST_FOOTING: Final = 0.1

# A heap sleeps once each ball has been slower than a share of the resting speed for so many ticks.
CALM_SHARE: Final = 0.025
WEDGED_CALM_SHARE: Final = 0.15  # if pressed from several sides, or lying on other balls
CALM_TICKS: Final = 20
# ...and no two overlap by more than this share of the smaller radius.
AWAKE_OVERLAP: Final = 0.04
