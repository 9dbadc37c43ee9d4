"""An estimate with what is needed to put an interval round it."""

import math
from typing import NamedTuple

import numpy as np


class Estimate(NamedTuple):
    """A value, its standard error if the rows are independent, and how far each row moves it.

    The last, the influence, gives the standard error when a patient has several rows.
    """

    value: float
    error: float = math.nan
    influence: np.ndarray | None = None
