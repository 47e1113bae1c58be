"""Work is never overwritten, and no one's code runs unasked."""

import io
import random
import zipfile

import pytest
from PIL import Image

from carom.play.program import Program
from tests.lab.make.author import HEAD, Author, png
from tests.support.english import english_in

LOUD = HEAD + "print('ran')\ndef draw(): pass\n"


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def noisy_png(side, seed=0):
    image = Image.frombytes("RGBA", (side, side), random.Random(seed).randbytes(4 * side * side))
    image.save(buffer := io.BytesIO(), "PNG", compress_level=0)
    return buffer.getvalue()


def test_a_starter_is_copied_by_the_first_edit_and_picking_it_again_overwrites_nothing():
    author = Author()
    original, edition = author.lesson.code, author.lesson.edition
    author.set("guide.step", "2")
    assert author.programs == {}
    author.type("a").type("ab")
    assert author.lesson.edition == edition  # or Undo could not go back past the copy
    author.set("make.starter", "ball")
    assert author.lesson.code == original
    author.type("c")
    assert author.reloaded().programs == {"Red ball (mine)": "ab", "Red ball (mine) 2": "c"}
    author.set("make.mine", "1")
    assert (author.reloaded().lesson.code, author["guide.step"].value) == ("ab", "2")


def test_code_waits_for_run_after_a_reload_from_a_file_and_from_the_menu():
    first = Author().play(LOUD)
    opener = Author()
    opener.lesson.open_file("game.py", LOUD.encode())
    first.set("make.starter", "ball")
    first.set("make.mine", "1")
    for author in (first.reloaded(), opener, opener.reloaded(), first):
        author.run(5)
        author.set("make.overlay", True)
        assert not any(author[key].enabled for key in ("play", "step", "make.restart"))
        assert (author.shown, "rule.output" in author.widgets()) == (None, False)
        author.press("make.run")
        assert author["rule.output"].text == "ran"


def test_naming_removing_and_bringing_back():
    author = Author().type("x")
    author.set("make.name", "  我的 <b>  ")
    with pytest.raises(ValueError, match="1 to 60"):
        author.set("make.name", " ")
    author.press("make.remove")
    assert author.reloaded().programs == {}
    author.press("make.bring_back")
    assert author.reloaded().programs == {"我的 <b>": "x"}


def test_a_file_is_saved_and_opened_again_with_its_images():
    code = HEAD + "dot = Image('点.png')  # 点\ndef draw(): stamp(dot, (9, 9))\n"
    author, other = Author().type(code), Author()
    author.set("make.name", "a/b")
    author.press("make.save")
    assert author.host.downloads == {"a_b.py": code.encode()}
    author["make.add_image"].open("点.png", png((6, 4)))
    author.press("make.save")
    other["make.open"].open("a_b.zip", author.host.downloads["a_b.zip"])
    other = other.reloaded()
    other.press("make.run")
    assert other.shown.drawn[0].numbers == (9, 9, 6, 4, 0)
    other.press("make.export")
    exported = Program.from_json(other.host.downloads["a_b.html"])
    assert exported == ("a_b", code, {"点.png": png((6, 4))})


def test_code_that_does_not_compile_is_saved_but_not_exported():
    author = Author().type("def draw(:")
    author.press("make.export")
    author.press("make.save")
    assert "Line 1: SyntaxError" in author.notice
    assert list(author.host.downloads) == ["Red ball (mine).py"]


def test_a_file_from_notepad_or_a_mac_opens():
    author = Author()
    author.lesson.open_file("A.PY", "\ufeffx = '点'\r\n".encode())
    assert author.lesson.code == "x = '点'\n"
    files = {"g/g.py": "x", "g/art/a.png": png(), "__MACOSX/g/._g.py": "\0"}
    author.lesson.open_file("g.zip", zipped(files))
    assert author.lesson.document.program == ("g", "x", {"art/a.png": png()})


def test_an_image_never_replaces_another_and_a_removed_one_can_come_back():
    author = Author()
    for color in ("red", "blue", "blue"):
        author.lesson.open_file("a.png", png(color=color))
    assert "Image('a-2.png')" in author.notice
    author.press("drop a.png")
    assert author.reloaded().lesson.document.program.images == {"a-2.png": png(color="blue")}
    author.press("make.bring_back")
    assert author.lesson.document.program.images["a.png"] == png()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("甲.py", b"#" * 204_801, "201 KB, and the limit is 200 KB"),
        ("甲.py", "x = '点'".encode("gbk"), "not text in UTF-8"),
        ("甲.py", "x = 1".encode("utf-16-le"), "not text in UTF-8"),
        ("甲.png", noisy_png(400), "the limit is 500 KB"),
        ("甲.png", png((1025, 2)), "1025 × 2 pixels, and the limit is 1024"),
        ("甲.png", b"GIF89a", "not a PNG"),
        ("甲.png", png()[:50], "damaged"),
        ("甲", b"", "not a .py, .zip or .png file"),
        ("甲.zip", b"PK", "damaged"),
        ("甲.zip", zipped({"a.py": "", "b.py": ""}), "exactly one"),
        ("甲.zip", zipped({"乙.py": "#" * 10**7}), "the limit is 200 KB"),
        (
            "甲.zip",
            zipped({"a.py": "", **{f"{n}.png": noisy_png(340) for n in range(4)}}),
            "1500 KB",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_limit_and_changes_nothing(name, data, words):
    author = Author().type("mine")
    before = dict(author.host.storage)
    author.lesson.open_file(name, data)
    assert words in author.notice
    assert (author.lesson.code, author.host.storage) == ("mine", before)
    author.host.text.lang = "zh"
    assert english_in(author.notice) == []


def test_with_no_storage_the_work_lasts_as_long_as_the_tab_and_the_reader_is_told():
    author = Author()
    author.host.storage_works = False
    author.type("a").lesson.open_file("a.png", png())
    assert "Save file" in author["make.not_kept"].text
    author.set("make.starter", "ball")
    author.lesson.storage_changed("")
    author.type("b").set("make.mine", "1")
    assert (author.lesson.code, len(author.programs)) == ("a", 2)
    author.host.storage_works = True
    author.type("aa")
    assert "make.not_kept" not in author.widgets()
    assert author.reloaded().lesson.document.program[1:] == ("aa", {"a.png": png()})


def test_two_tabs_follow_each_other_and_a_missed_change_is_not_overwritten():
    one = Author().type("a")
    two = one.reloaded().type("b")
    one.lesson.storage_changed("make.1")
    assert one.lesson.code == "b"
    two.type("c")
    one.type("d")  # it has not heard of "c"
    assert sorted(one.reloaded().programs.values()) == ["c", "d"]
    two.press("make.remove")
    two.set("make.mine", "2")
    two.press("make.remove")
    one.lesson.storage_changed("make.2")
    assert one.lesson.code == "d"
    assert list(one.type("e").reloaded().programs.values()) == ["e"]


def test_damaged_storage_is_passed_over_and_left_alone():
    damaged = {"make.count": "x", "make.1": "{", "make.2": "[]", "make.open": "1"}
    author = Author(storage=dict(damaged)).type("a")
    assert list(author.reloaded().programs.values()) == ["a"]
    assert (author.host.storage["make.1"], author.host.storage["make.2"]) == ("{", "[]")
