"""False alarms and power of `delong_test`, and coverage of `auc_difference`.

Fails if the default raises too many false alarms in any setting.
"""

import sys
import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy import stats
from support import aucs
from support.aucs import Studies, Z
from support.measure import print_machine, print_table

from course_utils.inference import auc_difference, delong_test

MOST_FALSE_ALARMS = 0.065
METHODS = ['`"wald"`', "Welch's t alone", "The default"]


def correlated(rng: np.random.Generator, base: Studies, correlation: float) -> Studies:
    own = np.sqrt(1 - correlation**2)
    return Studies(*(correlation * part + own * rng.normal(size=part.shape) for part in base))


def differences_and_margins(a: Studies, b: Studies) -> tuple[np.ndarray, np.ndarray]:
    """Return each study's difference in AUC, and its margin by each method: NaN if it has none."""
    sizes = np.array([[a.sick.shape[1]], [a.healthy.shape[1]]])
    won_a, won_b = aucs.pairs_won(a), aucs.pairs_won(b)
    gained = Studies(won_a.sick - won_b.sick, won_a.healthy - won_b.healthy)
    parts = aucs.variances(gained)
    variance = parts.sum(axis=0)
    of_a, of_b = (aucs.variances(won).sum(axis=0) for won in (won_a, won_b))
    with np.errstate(divide="ignore", invalid="ignore"):
        correlation = (of_a + of_b - variance) / (2 * np.sqrt(of_a * of_b))
        correlation = np.where(of_a * of_b > 0, correlation, 0).clip(0, 1).round(12)
        adjusted = variance + (1 - correlation) / 2 * np.sum(1 / sizes**2)
        unsureness = np.sum(parts**2 / (sizes - 1), axis=0)
        with_t = [stats.t.ppf(0.975, v**2 / unsureness) * np.sqrt(v) for v in (variance, adjusted)]
    margins = np.array([Z * np.sqrt(variance), *with_t])
    margins[margins == 0] = np.nan
    differences = gained.sick.mean(axis=1)
    check_against_package(a, b, differences, margins[-1])
    return differences, margins


def check_against_package(
    a: Studies, b: Studies, differences: np.ndarray, margins: np.ndarray
) -> None:
    for study in range(aucs.CHECKED):
        given = a.truth(), a.one(study), b.one(study)
        with warnings.catch_warnings(action="ignore"):  # two scores may rank alike
            _, low, high = auc_difference(*given)
            p_value = delong_test(*given).p_value
        expected = np.clip(differences[study] + margins[study] * np.array([-1, 1]), -1, 1)
        np.testing.assert_allclose([low, high], expected, atol=1e-9)
        assert (p_value < 0.05) == (low > 0 or high < 0)


def false_alarms(rng: np.random.Generator) -> Iterator[dict]:
    """Two scores of one true AUC. If their spreads differ, their ROC curves cross."""
    for (sick, healthy), auc, spread in product(aucs.SIZES, aucs.AUCS, aucs.SPREADS):
        base = aucs.noise(rng, sick, healthy)
        a = aucs.normal_scores(base, auc, spread)
        other_spread = 0.5 if spread == 2 else 2
        rivals = [(0.5, spread), (0.9, spread), (0.5, other_spread)]
        for correlation, spread_b in rivals:
            b = aucs.normal_scores(correlated(rng, base, correlation), auc, spread_b)
            differences, margins = differences_and_margins(a, b)
            alarms = np.mean(np.abs(differences) > margins, axis=1)
            setting = {"size": f"{sick}, {healthy}", "crossing": spread_b != spread}
            yield setting | dict(zip(METHODS, alarms))


def power_rows(rng: np.random.Generator) -> Iterator[list[str]]:
    """Scores of AUC 0.85 and 0.75, which correlate 0.5 within a class."""
    for sick, healthy in aucs.SIZES:
        base = aucs.noise(rng, sick, healthy)
        a = aucs.normal_scores(base, 0.85, 1)
        b = aucs.normal_scores(correlated(rng, base, 0.5), 0.75, 1)
        differences, margins = differences_and_margins(a, b)
        coverage = np.mean(np.abs(differences - 0.1) <= margins, axis=1)
        power = np.mean(np.abs(differences) > margins, axis=1)
        shown = [coverage[0], coverage[-1], power[0], power[-1]]
        yield [f"{sick}, {healthy}", *(f"{share:.1%}" for share in shown)]


def main() -> int:
    print_machine()
    rng = np.random.default_rng(0)
    alarms = pd.DataFrame(false_alarms(rng))
    rows = []
    for size, of_size in alarms.groupby("size", sort=False):
        worst = of_size.groupby("crossing")[METHODS].max()
        cells = [f"{worst[method][False]:.1%}, {worst[method][True]:.1%}" for method in METHODS]
        rows.append([size, *cells, f"{of_size[METHODS[-1]].mean():.1%}"])
    print_table(["Sick, healthy", *METHODS, "The default, on average"], rows)
    header = ['Coverage, `"wald"`', "Coverage, default", 'Power, `"wald"`', "Power, default"]
    print_table(["Sick, healthy", *header], power_rows(rng))
    return int(alarms[METHODS[-1]].max() > MOST_FALSE_ALARMS)


if __name__ == "__main__":
    sys.exit(main())
