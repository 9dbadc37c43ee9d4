"""The merge of cells' text: what merges, what conflicts, and that nobody's words are lost."""

import itertools
import random
import textwrap

import pytest
from places import ROOT

from course_tools.merging.three_way import merge_text
from course_tools.merging.tokens import CellText, join, split
from course_tools.notebook_io import read_json


def cells(text):
    """Read cells that `|` parts. Code starts with `!`."""
    return [
        CellText("code", part[1:]) if part.startswith("!") else CellText("markdown", part)
        for part in text.split("|")
    ]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a b c", "A b c", "a B c", "A B c"),
        ("a b c", "a B c", "a B C", None),
        ("a b c d", "a B c d", "a B c D", "a B c D"),
        ("a b c d", "a b\nc d", "a b C d", "a b\nC d"),
        ("a b\nc d", "a b c d", "a b\nC d", "a b C d"),
        ("a b c d", "a b\n\nc d", "a b C d", "a b\n\nC d"),
        ("- a\n- b", "- A\n- b", "- a\n- b\n- c", "- A\n- b\n- c"),
        ("a b c", "x a b c", "A b c", "x A b c"),
        ("a b c d", "a b|c d", "a b c D", "a b|c D"),
        ("a b|c d", "a b|mine|c d", "a b|!new()|c d", "a b|mine|!new()|c d"),
        ("a b|c d", "a b|mine|c d", "a b e|C d", "a b e|mine|C d"),
        ("a b|c d|e f", "a b|e f", "a b x|c d|E f", "a b x|E f"),
        ("a b|c d|e f", "c d|e f|a b", "a B|c d|e f", "c d|e f|a B"),
        ("!x = 1\ny = 2", "!x = 3\ny = 2", "!x = 1\ny = 4", "!x = 3\ny = 4"),
        ("```\nx\ny\n```", "```\nX\ny\n```", "```\nx\nY\n```", "```\nX\nY\n```"),
        ("a b c", "a X c", "a Y c", None),
        ("a b", "a x b", "a y b", None),
        ("a b|c d", "a b", "a b|c D", None),
        ("a b|c d", "a b", "a b|c d e", None),
        ("a b|c d", "c d", "a b c d", None),
        ("a", "a|one two three", "a|one two four", None),
        ("!p = a / b", "!p = 100 * a / b", "!p = a / b * 100", None),
        ("$a + b$", "$c + b$", "$a + d$", None),
        ("`f(a, b)`", "`f(c, b)`", "`f(a, d)`", None),
        ("a b c the d e f", "p q r the s t u", "a b c one d e f", None),
    ],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_edits_merge_unless_they_meet(base, ours, theirs, merged, swapped):
    sides = [cells(theirs), cells(ours)] if swapped else [cells(ours), cells(theirs)]
    results = merge_text(cells(base), *sides)
    if merged is None:
        assert list(results) == sides
    else:
        merged = merged.replace("mine|!new()", "!new()|mine") if swapped else merged
        assert results == (cells(merged), cells(merged))


def test_both_versions_of_a_conflict_have_the_edits_that_do_not_conflict():
    results = merge_text(cells("a b c d e"), cells("A b X d e"), cells("a b Y d E"))
    assert results == (cells("A b X d E"), cells("A b Y d E"))


def test_every_cell_of_the_course_is_put_together_as_it_was():
    for path in [ROOT / "start.ipynb", *ROOT.glob("notebooks/**/[!.]*.ipynb")]:
        for cell in read_json(path)["cells"]:
            text = CellText(cell["cell_type"], cell["source"])
            assert join(split(text)) == [text]


def test_any_text_is_put_together_as_it_was():
    rng = random.Random(0)
    for _ in range(2000):
        pieces = rng.choices(["a", " ", "\n", "\n\n", "$", "`", "```", "- ", "\t", "é"], k=8)
        text = CellText("markdown", "".join(pieces))
        assert join(split(text)) == [text]


def written(paragraphs, changes, width):
    """Write each paragraph as a cell, with the words that `changes` puts in a word's place."""
    lines = (" ".join(changes.get(word, word) for word in words).split() for words in paragraphs)
    return [CellText("markdown", textwrap.fill(" ".join(words), width)) for words in lines]


def words_of(merged):
    return [cell.source.split() for cell in merged]


@pytest.mark.parametrize("seed", range(4))
def test_edits_to_different_words_merge_however_the_lines_are_wrapped(seed):
    rng = random.Random(seed)
    for _ in range(100):
        numbers = itertools.count()
        paragraphs = [[f"w{next(numbers)}" for _ in range(rng.randint(6, 30))] for _ in range(3)]
        places = rng.sample([word for words in paragraphs for word in words[::2]], 8)
        changes = [(word, rng.choice(["", f"new{word}", f"{word} and{word}"])) for word in places]
        ours, theirs = dict(changes[:4]), dict(changes[4:])
        versions = [written(paragraphs, each, rng.randint(20, 200)) for each in ({}, ours, theirs)]
        with_ours, with_theirs = merge_text(*versions)
        assert with_ours == with_theirs
        assert words_of(with_ours) == words_of(written(paragraphs, ours | theirs, 80))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_either_side_does_none_of_its_words_is_lost(seed):
    rng = random.Random(seed)

    def edited(words, name):
        words = list(words)
        for number in range(rng.randint(1, 4)):
            start = rng.randrange(len(words) + 1)
            new = f"{name}{number}"
            added = rng.choice([[], [new], ["|", new], [new, "|"], ["|"], ["\n\n", new], ["the"]])
            words[start : start + rng.choice([0, 1, 2, 6])] = added
        return cells(" ".join(words).replace(" | ", "|"))

    for _ in range(300):
        words = rng.choices(["the", "a", "of", "risk", "test", "is", "|", "\n\n"], k=25)
        base = cells(" ".join(words).replace(" | ", "|"))
        ours, theirs = edited(words, "our"), edited(words, "their")
        for side, merged in zip((ours, theirs), merge_text(base, ours, theirs)):
            added = {word for cell in words_of(side) for word in cell} - set(words)
            assert added <= {word for cell in words_of(merged) for word in cell}
        assert words_of(merge_text(base, ours, base)[1]) == words_of(ours)
        assert merge_text(base, theirs, theirs) == (theirs, theirs)
