import math

import pytest
from pytest import approx  # noqa: PT013

from carom import Circle, Polygon, Rect, Segment, Space, bounding_rect, contact, overlaps
from tests.core.geometry.test_move_fuzz import trials

DT, GRAVITY = 1 / 60, 1800
BODIES = {
    "box": Rect(-6, -20, 12, 20),
    "ball": Circle(0, -10, 10),
    "gem": Polygon([(0, 0), (-6, -6), (-6, -20), (6, -20), (6, -6)]),
}
FLOOR = Rect(-2000, 0, 4000, 50)


@pytest.fixture(params=BODIES.values(), ids=BODIES)
def body(request):
    """20 high, with its feet at the origin."""
    return request.param


class Hero:
    def __init__(self, shape, *solids, one_way=()):
        self.space = Space()
        self.solids = [self.space.add(solid, layer="wall") for solid in solids]
        self.ledges = [self.space.add(ledge, layer="wall", one_way=True) for ledge in one_way]
        self.item = self.space.add(shape, layer="hero")
        self.vy = 0

    def frame(self, vx=0, **options):
        self.vy += GRAVITY * DT
        moved = self.space.walk(self.item, (vx * DT, self.vy * DT), **options)
        _, self.vy = moved.deflect((vx, self.vy))
        assert not moved.cut_short
        assert not any(overlaps(self.item, solid) for solid in self.solids)
        return moved

    def frames(self, count, vx=0, **options):
        return [self.frame(vx, **options) for _ in range(count)]

    def landed(self):
        assert self.frames(40)[-1].on_ground
        return self

    @property
    def x(self):
        return self.item.shape.center[0]

    @property
    def feet(self):
        return bounding_rect(self.item).bottom


def slope(degrees):
    """It falls to the right, through the origin."""
    drop = 900 * math.tan(math.radians(degrees))
    return Polygon([(-900, -drop), (900, drop), (-900, drop)])


@pytest.mark.parametrize("degrees", [0.5, 27, 30, 45])
def test_standing_on_a_slope_does_not_creep(body, degrees):
    hero = Hero(body.moved((0, -30)), slope(degrees)).landed()
    assert hero.x == approx(0, abs=1e-9)
    place = hero.item.shape
    for moved in hero.frames(60):
        assert (moved.shape, moved.ground, moved.on_wall) == (place, hero.solids[0], False)


def test_a_steep_slope_slides_unless_it_is_allowed(body):
    hero = Hero(body.moved((0, -30)), slope(60))
    moves = hero.frames(40)
    assert (moves[-1].on_ground, moves[-1].on_wall) == (False, True)
    assert hero.x > 100
    place = hero.item.shape
    assert hero.frames(9, max_slope=math.radians(61))[-1].shape == place


def test_a_steep_slope_cannot_be_run_up_and_its_foot_is_ground(body):
    hero = Hero(body.moved((50, 0)), slope(60), FLOOR)
    moves = hero.frames(40, -400)
    assert all(moved.on_ground for moved in moves)
    assert (hero.feet, moves[-1].on_wall, moves[-1].deflect((-400, 9))) == (approx(0), True, (0, 0))
    assert hero.frame().ground is hero.solids[1]


@pytest.mark.parametrize("speed", [60, 300, 1500])
@pytest.mark.parametrize("way", [1, -1])
def test_running_over_hills_keeps_to_the_ground_and_the_pace(body, speed, way):
    """Up 27 degrees, a plateau, down to the flat, and over a peak of 45."""
    mesa = Polygon([(30, 0), (90, -30), (120, -30), (180, 0)])
    hero = Hero(
        body.moved((0 if way > 0 else 300, 0)),
        FLOOR,
        mesa,
        Polygon([(210, 0), (240, -30), (270, 0)]),
    )
    moves = hero.frames(300 * 60 // speed, speed * way)
    assert all(moved.on_ground and not moved.on_wall for moved in moves)
    assert (hero.x, hero.feet) == approx((300 if way > 0 else 0, 0), abs=1e-6)


def test_a_ramp_of_tiles_is_one_ramp(body):
    tiles = [FLOOR]
    for i in range(1, 12):
        x, y = 16 * i, 16 - 16 * i
        tiles += [Polygon([(x, y), (x + 16, y), (x + 16, y - 16)]), Rect(x, y, 16, 16)]
    hero = Hero(body, *tiles)
    moves = hero.frames(80, 120) + hero.frames(80, -120)
    assert all(moved.on_ground and not moved.on_wall for moved in moves)
    assert (hero.x, hero.feet) == approx((0, 0), abs=1e-6)


@pytest.mark.parametrize("vx", [0, 200, -200])
def test_a_jump_leaves_a_slope(body, vx):
    hero = Hero(body.moved((0, -30)), slope(27)).landed()
    before, hero.vy = hero.feet, -500
    assert not any(moved.on_ground for moved in hero.frames(10, vx))
    assert hero.feet == approx(before - 500 * 10 * DT + GRAVITY * DT * DT * 55)


def test_snap_follows_a_step_down_but_not_a_cliff():
    for snap, on_ground in [(None, False), (0, False), (8, True)]:
        hero = Hero(BODIES["box"], Rect(-50, 0, 50, 9), FLOOR.moved((0, 8)))
        assert all(moved.on_ground for moved in hero.frames(9, 120, snap=snap)) is on_ground
    hero = Hero(BODIES["box"].moved((0, -9)), FLOOR)
    assert not hero.frame(120, snap=50).on_ground  # it was not on the ground before


@pytest.mark.parametrize("ledge", [Rect(-30, -25, 60, 4), Segment(-30, -21, 30, -21)])
def test_a_low_ledge_is_passed_whole_landed_on_and_dropped_through(body, ledge):
    hero = Hero(body, FLOOR, one_way=[ledge])
    hero.vy = -400
    assert not any(moved.hits for moved in hero.frames(12))
    assert hero.frames(30)[-1].ground is hero.ledges[0]
    assert hero.feet == approx(bounding_rect(ledge).y)
    assert not hero.frame(drop=True).on_ground
    assert hero.frames(30)[-1].ground is hero.solids[0]


def test_a_jump_that_falls_short_of_a_ledge_is_not_lifted(body):
    hero = Hero(body, FLOOR, one_way=[Rect(-30, -25, 60, 4)])
    hero.vy = -300  # reaches 22.5
    assert {moved.ground for moved in hero.frames(40)} == {None, hero.solids[0]}


def test_one_way_stairs_in_pieces_are_climbed(body):
    stairs = [Segment(16 * i, 8 - 8 * i, 16 * i + 16, -8 * i) for i in range(1, 12)]
    hero = Hero(body, FLOOR, one_way=stairs)
    assert all(moved.on_ground for moved in hero.frames(70, 120))
    assert (hero.x, hero.feet < -60) == (approx(140), True)


@pytest.mark.parametrize("degrees", [10, 40, 70])
@pytest.mark.parametrize("vx", [0, 300, -300])
def test_a_jump_along_a_slanted_ceiling_is_never_inside_it(body, degrees, vx):
    rise = 900 * math.tan(math.radians(degrees))
    roof = Polygon([(-900, -50 - rise), (900, -50 + rise), (900, -50 - rise)])
    hero = Hero(body, FLOOR, roof)
    moves = []
    for _ in range(3):
        hero.vy = -900
        moves += hero.frames(30, vx)
    if not vx:
        assert any(moved.on_ceiling for moved in moves) is (degrees < 45)
        assert any(moved.on_wall for moved in moves) is (degrees > 45)
    assert hero.frames(60)[-1].on_ground


def test_walls_and_ceilings_stop_only_their_own_part():
    hero = Hero(BODIES["box"], FLOOR, Rect(6, -99, 9, 99), Rect(-99, -49, 105, 9))
    moved = hero.space.walk(hero.item, (5, -5))
    assert (moved.on_wall, moved.on_ceiling, moved.on_ground) == (True, False, False)
    assert (moved.deflect((5, -5)), hero.feet) == ((0, -5), -5)
    moved = hero.space.walk(hero.item, (-5, -50))
    assert (moved.on_wall, moved.on_ceiling, moved.on_ground) == (False, True, False)
    assert (moved.deflect((-5, -50)), hero.x, hero.feet) == ((-5, 0), -5, -20)


def test_a_pit_between_steep_slopes_can_be_jumped_out_of(body):
    hero = Hero(body.moved((3, -90)), slope(70), Polygon([(0, 0), (90, -250), (90, 0)])).landed()
    assert hero.vy == 0


@pytest.mark.parametrize("vx", [0, 120, 350])
def test_a_gap_as_wide_as_the_walker_lets_it_down_however_it_leans(body, vx):
    width = bounding_rect(body).width
    for rng in trials(5):
        edge = rng.uniform(1e3, 1e6)
        hero = Hero(
            body.moved((edge - width / 2, -1)),
            Rect(edge, -99, 9, 999),
            Rect(edge - width - 9, 0, 9, 9),
        )
        hero.frames(30, vx)
        assert hero.feet > 99


def test_a_corridor_as_high_as_the_walker_lets_it_along():
    tiles = [Rect(16 * x, y, 16, 16) for x in range(-1, 30) for y in (0, -36)]
    hero = Hero(BODIES["box"], *tiles)
    for _ in range(50):
        hero.vy = -hero.vy - 99  # jumping does not hold it up
        hero.frame(240)
    assert (hero.x, hero.frame().on_ground) == (approx(200), True)


def test_the_ground_is_the_tile_under_the_middle():
    for x, tile in [(-2, 0), (2, 1)]:
        hero = Hero(BODIES["box"].moved((x, 0)), Rect(-16, 0, 16, 16), Rect(0, 0, 16, 16))
        assert hero.space.walk(hero.item, (0, 0)).ground is hero.solids[tile]


def test_walking_collects_sensors():
    hero = Hero(BODIES["box"], FLOOR)
    coin = hero.space.add(Circle(50, -9, 1), layer="coin", sensor=True)
    assert hero.frame(6000).crossed == (coin,)
    assert hero.frame(-6000, layers="wall").crossed == ()


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("by", [(0, -10), (0, 10), (10, 0), (-7.07, -7.07), (7.07, 7.07)])
def test_a_rider_keeps_its_place_on_a_lift(body, by, one_way):
    for deck in (Rect(-30, 0, 60, 2), Segment(-30, 0, 30, 0), Rect(-30, 0, 60, 2).rotated(0.3)):
        hero = Hero(body.moved((0, -9)), *[deck] * (not one_way), one_way=[deck] * one_way).landed()
        (lift,), x, feet = hero.solids + hero.ledges, hero.x, hero.feet
        for frame in range(1, 20):
            assert hero.space.carry(lift, by, "hero") == []
            assert hero.frame().ground is lift
            assert (hero.x - x, hero.feet - feet) == approx(
                (frame * by[0], frame * by[1]), abs=1e-6
            )


@pytest.mark.parametrize("step", [1, 10, 45])
def test_a_crushed_rider_is_reported_and_not_pushed_through(body, step):
    hero = Hero(body, Rect(-90, 0, 180, 40), Rect(-999, -61, 1998, 1))
    reported = []
    for frame in range(1, 130 // step + 1):
        if hero.space.carry(hero.solids[0], (0, -step), "hero") == [hero.item]:
            reported.append(frame * step)
            assert hero.feet == approx(-40)
        hero.frame()  # a game that takes no notice
        assert hero.feet > -40.001
    assert reported == [(40 // step + 1) * step]


def test_a_thin_fast_lift_does_not_pass_unnoticed(body):
    hero = Hero(body, Segment(-900, 0, 900, 0), Rect(-999, -40, 1998, 9))
    assert hero.space.carry(hero.solids[0], (0, -100), "hero") == [hero.item]
    assert hero.feet == approx(-11)


def test_a_one_way_lift_crushes_nothing_and_leaves_alone_what_is_beside_it(body):
    hero = Hero(body, Rect(-99, -40, 198, 9), one_way=[Rect(-30, 0, 60, 4)])
    for by in [(0, -20), (0, -40), (0, 99), (-99, -60), (200, 0)]:
        assert hero.space.carry(hero.ledges[0], by, "hero") == []
        assert (hero.x, hero.feet) == approx((0, -11))


def test_a_wall_sweeps_a_rider_off_without_crushing_it(body):
    hero = Hero(body, Rect(-30, 0, 60, 4), Rect(20, -99, 9, 98))
    for _ in range(20):
        assert hero.space.carry(hero.solids[0], (5, 0), "hero") == []
    assert (bounding_rect(hero.item).right, hero.feet) == approx((20, 0))


def test_a_pusher_shoves_up_a_ramp_and_crushes_at_a_wall(body):
    ramp = Polygon([(30, 0), (130, -50), (130, 0)])
    hero = Hero(body, Rect(-40, -200, 20, 200), FLOOR, ramp, Rect(130, -200, 9, 200))
    pusher, width = hero.solids[0], bounding_rect(body).width
    while not hero.space.carry(pusher, (4, 0), "hero"):
        hero.frame()
    assert 130 - width < pusher.shape.right <= 134 - width
    assert bounding_rect(hero.item).right == approx(130)


@pytest.mark.parametrize("by", [(0, -30), (0, 30), (30, 0), (-30, -30)])
def test_stacks_and_rows_ride_whole(by):
    space = Space()
    lift = space.add(Rect(0, 0, 90, 4))
    spots = [(10, -30), (20, -10), (10, -10), (30, -10), (10, -20)]
    crates = [space.add(Rect(x, y, 10, 10), layer="crate") for x, y in spots]
    assert space.carry(lift, by, "crate") == []
    assert [crate.shape for crate in crates] == [Rect(x, y, 10, 10).moved(by) for x, y in spots]


def test_a_row_is_pushed_along_and_its_last_is_crushed():
    space = Space()
    ram, _ = space.add(Rect(-9, 0, 9, 10)), space.add(Rect(100, -99, 9, 198))
    space.add(Rect(60, -99, 9, 198), layer="mist")
    crates = [space.add(Rect(x, 0, 10, 10), layer="crate") for x in (25, 5, 40)]
    assert space.carry(ram, (70, 0), "crate", solids="default") == []
    assert [crate.shape.x for crate in crates] == [80, 70, 90]
    assert space.carry(ram, (1, 0), "crate", solids="default") == [crates[2]]


def test_a_row_longer_than_pythons_stack_is_pushed():
    space = Space()
    ram, *crates = [space.add(Rect(10 * i, 0, 10, 10)) for i in range(1100)]
    assert space.carry(ram, (3, 0), "default") == []
    assert crates[-1].shape.x == 10993


@pytest.mark.parametrize("by", [(0, -9), (0, 9), (9, 0)])
def test_riders_that_overlap_are_not_parted(by):
    hero = Hero(BODIES["box"], Rect(-30, 0, 60, 4))
    twin = hero.space.add(BODIES["box"].moved((3, 0)), layer="hero")
    hero.space.add(Circle(0, -10, 50), layer="ghost")
    assert hero.space.carry(hero.solids[0], by, "hero") == []
    assert (hero.item.shape, twin.shape.x) == (BODIES["box"].moved(by), by[0] - 3)


def test_a_platform_of_two_tiles_carries_a_rider_on_the_seam_once():
    for x, order, dx in [(x, order, dx) for x in (-2, 0, 2) for order in (1, -1) for dx in (3, -3)]:
        hero = Hero(BODIES["box"].moved((x, 0)), Rect(-16, 0, 16, 4), Rect(0, 0, 16, 4))
        hero.space.carry(hero.solids[::order], (dx, 0), "hero")
        assert hero.x == x + dx


def level(rng):
    """Tiles, ramps of every steepness, boulders and ledges, in a closed room."""
    size = rng.choice([16, 16, 9.7])
    solids = [Rect(-size, -size, 14 * size, size), Rect(-size, 10 * size, 14 * size, size)]
    solids += [Rect(x * size, 0, size, 10 * size) for x in (-1, 12)]
    ledges = []
    for _ in range(22):
        x, y = rng.randrange(12) * size, rng.randrange(3, 10) * size
        corners = (
            Rect(x, y, size * rng.choice([1, 2]), size * rng.choice([1, 1, 2])).rotated(0).points
        )
        kinds = [Rect(x, y, size, size)] * 3 + [Polygon(rng.sample(corners, 3))] * 3
        kinds += [Circle(x, y, size / 2), Segment(*corners[0], *corners[2])]
        rng.choice([solids, solids, solids, ledges]).append(rng.choice(kinds))
    return size, solids, ledges


def test_random_walks_over_random_levels_never_end_inside_a_solid(body):
    for rng in trials(10):
        size, solids, ledges = level(rng)
        hero = Hero(body.moved((6 * size, 21)), *solids, one_way=ledges)
        moved = hero.frame()
        for _ in range(25):
            vx, options = (
                rng.choice([0, 120, -120, rng.gauss(0, 900)]),
                {"drop": rng.random() < 0.1},
            )
            hero.vy = -rng.uniform(100, 900) if moved.on_ground and rng.random() < 0.5 else hero.vy
            for _ in range(6):
                before = hero.x
                moved = hero.frame(vx, **options)
                assert 0 < hero.x < 12 * size
                assert 0 < hero.feet < 10 * size + 1e-9
                if moved.on_ground:
                    assert contact(hero.item.shape.moved((0, 1e-4)), moved.ground)
                if not moved.on_wall and not moved.on_ceiling:
                    assert hero.x - before == approx(vx * DT, abs=1e-5)


def test_random_lifts_leave_inside_them_only_what_they_report(body):
    for rng in trials(12):
        size, solids, ledges = level(rng)
        deck = rng.choice(
            [Rect(0, 0, 40, 8), Circle(0, 0, 14), Rect(0, 0, 40, 8).rotated(rng.random())]
        )
        hero = Hero(
            body.moved((6 * size, 21)), deck.moved((6 * size - 20, 40)), *solids, one_way=ledges
        )
        lift = hero.solids[0]
        hero.frame()
        for _ in range(60):
            towards = [
                to - at for at, to in zip(lift.shape.center, hero.item.shape.center, strict=True)
            ]
            crushed = hero.space.carry(lift, [v / 6 + rng.gauss(0, 3) for v in towards], "hero")
            assert not any(overlaps(hero.item, solid) for solid in hero.solids[1:])
            assert 0 < hero.x < 12 * size
            assert 0 < hero.feet < 10 * size + 1e-9
            if crushed:
                break
            assert not overlaps(hero.item, lift)
            hero.frame(rng.gauss(0, 99))
