"""Which of a slider's steps to draw, when there are too many to draw them all."""

import math
import re
from collections.abc import Sequence

MOST_FRAMES = 200


def numbers_in(words: str) -> list[float]:
    """Find the numbers that a slider's questions and answers name.

    A percentage is read both ways, since a slider may count in proportions or in percent.

    >>> numbers_in("1. Go to 6%, then to −0.5, 3,200 and 7, 8.")
    [6.0, 0.06, -0.5, 3200.0, 7.0, 8.0]
    """
    words = re.sub(r"(?m)^\d+\. ", "", words).replace("−", "-")
    words = re.sub(r"(?<=\d)(?:,|\{,\})(?=\d{3}\b)", "", words)
    numbers = []
    for number, percent in re.findall(r"(?<![\w.])(-?\d+(?:\.\d+)?)(%?)", words):
        numbers += [float(number), float(number) / 100] if percent else [float(number)]
    return numbers


def needed_steps(steps: Sequence[float], start: float, named: Sequence[float]) -> list[float]:
    """List the steps that must be drawn: the ends, the start and those that are named."""
    wanted = [steps[0], steps[-1], start, *named]
    return [step for step in steps if any(math.isclose(step, number) for number in wanted)]


def shares(lengths: Sequence[int], fewest: Sequence[int], most: int) -> list[int]:
    """Say how many steps each control may keep, so that there are `most` combinations at most.

    No control falls below its `fewest`, even if that makes more.

    >>> shares([51, 50, 2], [3, 20, 2], 200)
    [5, 20, 2]
    """
    kept = list(lengths)
    while math.prod(kept) > most and kept != list(fewest):
        spare = [i for i, count in enumerate(kept) if count > fewest[i]]
        kept[max(spare, key=lambda i: kept[i])] -= 1
    return kept


def thin(steps: Sequence[float], needed: Sequence[float], count: int) -> list[float]:
    """Keep the needed steps, then the step below each, and spread the rest evenly.

    The step below a named one shows that it is the first to do what the question asks.

    >>> thin(range(21), needed=[0, 9, 20], count=5)
    [0, 8, 9, 14, 20]
    """
    places = [steps.index(step) for step in needed]
    kept = list(dict.fromkeys([*places, *(i - 1 for i in places[1:-1])]))[:count]
    while len(kept) < count:
        kept.append(max(range(len(steps)), key=lambda i: min(abs(i - other) for other in kept)))
    return [steps[i] for i in sorted(kept)]
