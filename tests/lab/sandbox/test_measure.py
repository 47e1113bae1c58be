"""Readings, plots and what is drawn over the balls."""

import pytest

from carom import Scene
from carom.lab.sandbox.playback.measures import Speeds, read
from tests.lab.sandbox.reader import TWO_BALLS, SandboxReader, preset, world_of
from tests.support.crowds import gas


def readings(reader):
    return [reader[f"sandbox.{name}"].value for name in ("energy", "px", "py")]


def test_a_dead_collision_keeps_momentum_and_loses_energy():
    reader = SandboxReader(TWO_BALLS | {"restitution": 0})
    assert readings(reader) == ["5,000", "100", "0"]
    reader.do("time", 3)
    assert readings(reader) == ["1,250", "100", "0"]
    log = reader.lesson.doc.timeline.log.readings
    assert [r.time for r in log] == [n / 16 for n in range(49)]
    assert {(r.time < 2, r.kinetic, r.px) for r in log if r.time != 2} == {
        (True, 5000, 100),
        (False, 1250, 100),
    }


@pytest.mark.parametrize("gravity", [[0, 0], [0, 600], [-40, -300]])
def test_readings_are_those_of_the_library(gravity):
    world = world_of(preset("pit", gravity=gravity))
    world.advance(0.4)
    expected = world.kinetic_energy, world.energy, *world.momentum
    assert read(Scene.of(world), 0)[1:] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("lang", "energy", "momentum", "time"),
    [("en", "Energy", "Momentum", "Time (s)"), ("zh", "能量", "动量", "时间（秒）")],
)
def test_the_plots_have_labelled_axes(lang, energy, momentum, time):
    reader = SandboxReader(TWO_BALLS, lang=lang)
    reader.play(30)
    for key, label in (("energy_plot", energy), ("momentum_plot", momentum)):
        words = reader.figure(f"sandbox.{key}").words
        assert time in words
        assert any(word.startswith(label) and "kg" in word for word in words)


def test_the_gas_opens_on_its_histogram_and_comes_to_fit_the_curve():
    reader = SandboxReader()
    reader.do("scene", "gas")
    assert reader["sandbox.tab"].value == "measure"
    assert "Maxwell–Boltzmann" in reader.figure("sandbox.histogram").words

    def misplaced():
        scene = reader.lesson.doc.scene
        speeds = Speeds(scene, read(scene, 0).kinetic, 20)
        assert sum(speeds.counts) == 500
        curve = [speeds.expected((n + 0.5) * speeds.step) for n in range(20)]
        return sum(abs(a - b) for a, b in zip(speeds.counts, curve, strict=True)) / 1000

    assert misplaced() > 0.8
    reader.do("time", 8)
    assert misplaced() < 0.12


@pytest.mark.parametrize("masses", [[2], [1, 9], [1 + n / 10 for n in range(40)]])
def test_the_curve_holds_every_ball_and_the_gas_energy(masses):
    balls = [{"x": 9, "y": 9, "r": 1, "vx": 10, "mass": mass} for mass in masses]
    scene = Scene.of(world_of({"width": 99, "height": 99, "balls": balls}))
    speeds, temperature = Speeds(scene, 50 * sum(masses), 20), 50 * sum(masses) / len(masses)
    density = [(n / 10, speeds.expected(n / 10) / speeds.step / 10) for n in range(1500)]
    assert sum(share for _, share in density) == pytest.approx(len(masses), rel=1e-3)
    squares = sum(2 * temperature / mass for mass in masses)  # equipartition
    assert sum(v * v * share for v, share in density) == pytest.approx(squares, rel=0.03)


def test_trails_follow_the_balls_and_lose_the_future_on_a_rewind():
    reader = SandboxReader(TWO_BALLS)
    reader.do("trails", True)
    for _ in range(90):
        reader.do("step")
        ((states, _, _),) = reader.batches("trails")
    assert states[:-10:10].tolist() == pytest.approx([100 + n * 100 / 60 for n in range(51, 91)])
    reader.do("timeline", 1)
    ((states, _, _),) = reader.batches("trails")
    assert max(states[::10]) == pytest.approx(200)


def test_brownian_motion_draws_the_path_of_the_grain():
    reader = SandboxReader()
    reader.do("scene", "brownian")
    for _ in range(10):
        reader.do("step")
        ((states, _, style),) = reader.batches("trails")
    assert (style["count"], set(states[2::5]), len(states)) == (1, {30}, 55)


def test_arrows_and_colour_by_speed_come_and_go():
    reader = SandboxReader(TWO_BALLS)
    assert reader.batches("arrows") == []
    assert reader.batches("balls")[0][2]["palette"] == ["", "red"]
    reader.do("arrows", True)
    reader.do("by_speed", True)
    assert reader.batches("arrows")[0][0][3::5].tolist() == [100, 0]
    assert reader.batches("balls")[0][2]["fastest"] == 100  # twice the root of 2E/M
    assert "100 px/s" in reader.draw().words


def test_in_a_large_crowd_an_even_sample_gets_arrows_and_trails():
    scene = gas(2501)
    reader = SandboxReader(scene)
    reader.do("arrows", True)
    reader.do("trails", True)
    sample = [ball[key] for ball in scene["balls"][::3] for key in ("x", "y", "r", "vx", "vy")]
    assert reader.batches("arrows")[0][0].tolist() == sample
    assert reader.batches("trails")[0][0].tolist() == 2 * sample
    assert "one ball in 3" in reader["sandbox.sampled"].text
