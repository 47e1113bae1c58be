from carom import Circle, Rect, Segment
from tests.lab.harness import record


def drawn(shape):
    return record(lambda canvas: canvas.shape(shape, (2, 10, 20), fill="red"), 640, 400)


def test_any_shape_is_scaled_and_then_shifted():
    assert drawn(Circle(1, 2, 3)).circles == [(12, 24, 6)]
    assert drawn(Rect(1, 2, 3, 4)).named("rect") == [(12, 24, 6, 8)]
    assert drawn(Segment(1, 2, 3, 4)).lines == [[(12, 24), (16, 28)]]


def test_a_filled_segment_shows_as_a_line():
    assert drawn(Segment(1, 2, 3, 4)).named("strokeStyle") == [("red",)]
