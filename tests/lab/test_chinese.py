"""No English is left in Chinese mode, even of what came up before the language was switched."""

import io
import re
import tokenize

import pytest

from carom.lab.catalogue import PAGES
from carom.lab.kit import widgets as w
from carom.lab.kit.texts import reworded
from tests.lab.harness import STATIC, Reader
from tests.lab.lessons.solutions import SOLUTIONS
from tests.support.english import english_in
from tests.support.mistakes import FIELDS, MISTAKES

NAMED_IN_ENGLISH = "Red ball mine Answer to step"  # a program keeps the name that it was given


def prose_of(code):
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return [token.string for token in tokens if token.type in (tokenize.STRING, tokenize.COMMENT)]


def shown(reader):
    """Every text on the page that comes from Python, as the page would word it."""
    lesson, t, bench = reader.lesson, reader.host.text, reader.lesson.workbench
    messages = lesson.verdict(), lesson.notice, bench and bench.notice
    yield from (reworded(message.text) for message in messages if message)
    yield from reader.draw().words
    yield from prose_of(bench.code) if bench and bench is not lesson else ()  # not a game's
    for key, widget in reader.widgets().items():
        if hasattr(widget, "label"):
            yield widget.label or t(key)
        match widget:
            case w.Note(text=text):
                yield reworded(text)
            case w.Slider(shown=text) | w.Readout(value=text):
                yield text
            case w.Choice(names=names, options=options):
                yield from names or (t(f"{key}.{option}") for option in options)
            case w.Table(header=header, rows=rows):
                cells = (cell for row in rows for cell in row[key == "names" :])  # not its code
                yield from (*header, *(getattr(cell, "text", cell) for cell in cells))
            case w.Glossary(terms=terms):
                yield from (meaning for _, meaning in terms)
            case w.Figure():
                yield from reader.figure(key).words


def actions(reader):
    """Each thing that can be done with a control now, by a name. Bad input is among them."""
    for key, widget in reader.widgets().items():
        match widget:
            case w.Button(enabled=True):
                yield key, widget.press, ()
            case w.Toggle():
                yield key, widget.set, (not widget.value,)
            case w.Number():
                yield key, widget.set, (widget.low,)
            case w.Entry(kind="text") if widget.set:
                yield key, widget.set, ("长" * 9999,)
            case w.FilePicker():
                yield f"{key} bad", widget.open, ("甲", b"{")
                yield (
                    f"{key} image",
                    widget.open,
                    ("乙", (STATIC / "sprites/long.png").read_bytes()),
                )
    for key, widget in reader.widgets().items():
        if isinstance(widget, w.Choice):
            yield from ((f"{key} {o}", widget.set, (o,)) for o in widget.options[:8])


@pytest.mark.parametrize("first", ["en", "zh"])
@pytest.mark.parametrize("page", PAGES)
def test_whatever_is_done_in_either_language_reads_in_chinese(page, first):
    reader = Reader(page, lang=first, clock_step=1e-3, reduced_motion=True)
    done, found = set(), {}
    while untried := [action for action in actions(reader) if action[0] not in done]:
        name, act, arguments = untried[0]
        done.add(name)
        texts = []
        try:
            act(*arguments)
        except ValueError as refusal:
            texts.append(refusal.args[0])
        reader.run(2)
        reader.host.text.lang = "zh"
        for text in [*map(reworded, texts), *shown(reader)]:
            if english_in(text, NAMED_IN_ENGLISH if page == "make" and first == "en" else ""):
                found.setdefault(text, name)
        reader.host.text.lang = first
    assert done
    assert found == {}


@pytest.mark.parametrize("page", SOLUTIONS)
def test_a_rules_docstring_follows_the_language_and_is_no_edit(page):
    reader = Reader(page)
    bench = reader.lesson.workbench
    assert bench.code == bench.draft.original
    reader.host.text.lang = "zh"
    assert bench.code != bench.draft.original
    bench.edit(bench.code + "x = 1\n")
    reader.host.text.lang = "en"
    assert bench.code == bench.draft.original + "x = 1\n"


@pytest.mark.parametrize("code", MISTAKES, ids=lambda code: code.split("\n")[1].strip())
def test_a_common_mistake_is_explained_in_chinese(code):
    reader = Reader("tunnelling", clock_step=0)
    reader.run_code(code)
    reader.host.text.lang = "zh"
    status = reader["rule.status"]
    assert status.tone == "bad"
    assert english_in(status.text, code + FIELDS) == [], status.text


@pytest.mark.parametrize(
    ("page", "body"),
    [("bounce", "ball.speed = 1"), ("bounce", "ball.r = None"), ("response", "a.vx = 1e9")],
)
def test_the_lessons_own_balls_complain_in_chinese(page, body):
    reader = Reader(page, lang="zh")
    code = f"{SOLUTIONS[page]}    {body}\n"
    assert english_in(reader.run_code(code), code) == []


def test_an_unknown_message_is_quoted_whole_in_both_languages():
    code = "raise KeyError('my {own} words')"
    assert "KeyError: 'my {own} words'\n" in Reader("bounce").run_code(code)
    assert re.search("没有这个键.*'my {own} words'", Reader("bounce", lang="zh").run_code(code))
