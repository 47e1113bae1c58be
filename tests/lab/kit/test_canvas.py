from carom import Circle, Polygon, Rect, Segment
from tests.lab.harness import record


def drawn(shape):
    return record(lambda canvas: canvas.shape(shape, (2, 10, 20), fill="red"), 640, 400)


def test_any_shape_is_scaled_and_then_shifted():
    assert drawn(Circle(1, 2, 3)).circles == [(12, 24, 6)]
    assert drawn(Rect(1, 2, 3, 4)).named("rect") == [(12, 24, 6, 8)]
    assert drawn(Segment(1, 2, 3, 4)).lines == [[(12, 24), (16, 28)]]
    triangle = drawn(Polygon([(0, 0), (4, 0), (0, 3)]))
    assert triangle.lines[0][:4] == [(10, 20), (18, 20), (10, 26), (10, 20)]
    assert triangle.named("fillStyle") == [("red",)]


def test_a_filled_segment_shows_as_a_line():
    assert drawn(Segment(1, 2, 3, 4)).named("strokeStyle") == [("red",)]
