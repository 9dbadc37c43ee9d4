"""The slides' examples with one row per case, so that a lecture has to do its own counting."""

import numpy as np
import pandas as pd


def _cases(*, tp: int, fn: int, fp: int, tn: int) -> pd.DataFrame:
    rows = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [tp, fn, fp, tn], axis=0)
    return pd.DataFrame(rows, columns=["actual", "predicted"])


def heights() -> pd.DataFrame:
    """Return deck B's 15 people, with their height in metres and actual and predicted class.

    >>> heights().iloc[0].tolist()[1:]
    ['short', 'medium']
    """
    metres = [1.6, 2.0, 1.9, 1.88, 1.7, 1.85, 1.6, 1.7, 2.2, 2.1, 1.8, 1.95, 1.9, 1.8, 1.75]
    word = {"s": "short", "m": "medium", "t": "tall"}
    actual = [word[letter] for letter in "stmmsmssttmmmmm"]
    predicted = [word[letter] for letter in "mmttmmmmttmmtmm"]
    return pd.DataFrame({"height": metres, "actual": actual, "predicted": predicted})


def buy_computer() -> pd.DataFrame:
    """Return deck B's customers: whether each bought a computer (1), and the prediction.

    >>> buy_computer().shape
    (10000, 2)
    """
    return _cases(tp=6954, fn=46, fp=412, tn=2588)


def good_bad() -> pd.DataFrame:
    """Return deck A's items: whether each is good (1), and whether it was rated good.

    >>> good_bad().shape
    (240, 2)
    """
    return _cases(tp=100, fn=20, fp=100, tn=20)


def retrieval() -> pd.DataFrame:
    """Return deck A's items: whether each is relevant (1), and whether it was selected.

    >>> retrieval().shape
    (40, 2)
    """
    return _cases(tp=9, fn=15, fp=3, tn=13)


def one_hit() -> pd.DataFrame:
    """Return deck B's classifier that calls just one case positive, and is right about it.

    >>> int(one_hit().predicted.sum())
    1
    """
    return _cases(tp=1, fn=99, fp=0, tn=1000)


def ten_scores() -> pd.DataFrame:
    """Return deck A's ten scored cases, lowest score first as on the slide. Three tie at 0.85.

    >>> ten_scores().query("score == 0.85").actual.tolist()
    [0, 0, 1]
    """
    score = [0.25, 0.43, 0.53, 0.76, 0.85, 0.85, 0.85, 0.87, 0.93, 0.95]
    return pd.DataFrame({"score": score, "actual": [1, 0, 1, 0, 0, 0, 1, 0, 1, 1]})


def five_hits() -> np.ndarray:
    """Return whether each of deck A's five recommended items, in ranked order, is relevant.

    >>> five_hits().tolist()
    [0, 1, 1, 1, 0]
    """
    return np.array([0, 1, 1, 1, 0])
