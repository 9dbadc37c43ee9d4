"""How often each 95% interval for an AUC holds the true value. Fails if the default falls short."""

import sys
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit, logit
from support import aucs
from support.aucs import Studies, Z
from support.measure import print_machine, print_table

from course_utils.inference import auc_interval

LOWEST_COVERAGE = 0.90
WIDEST_MEAN = 0.27
DEFAULT = "The default"


def logit_limits(auc: np.ndarray, error: np.ndarray, smaller_class: int) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        margin = Z * error / (auc * (1 - auc))
        usual = expit([logit(auc) - margin, logit(auc) + margin])
    n = smaller_class
    centre = (auc + Z**2 / (2 * n)) / (1 + Z**2 / n)
    margin = Z * np.sqrt(auc * (1 - auc) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return np.where(error > 0, usual, [centre - margin, centre + margin])


def newcombe_low(auc: np.ndarray, sick: int, healthy: int) -> np.ndarray:
    """Find the lower limit by halving the range in which it must lie."""
    others = (sick + healthy) / 2 - 1
    low, high = np.zeros_like(auc), auc
    for _ in range(50):
        t = (low + high) / 2
        variance = t * (1 - t) * (1 + others * ((1 - t) / (2 - t) + t / (1 + t))) / (sick * healthy)
        too_low = (auc - t) ** 2 > Z**2 * variance
        low, high = np.where(too_low, t, low), np.where(too_low, high, t)
    return low


def limits_by_method(scores: Studies) -> dict[str, np.ndarray]:
    sick, healthy = scores.sick.shape[1], scores.healthy.shape[1]
    smaller_class = min(sick, healthy)
    won = aucs.pairs_won(scores)
    auc = won.sick.mean(axis=1)
    error = np.sqrt(aucs.variances(won).sum(axis=0))
    on_logit = logit_limits(auc, error, smaller_class)
    newcombe = np.array(
        [newcombe_low(auc, sick, healthy), 1 - newcombe_low(1 - auc, sick, healthy)]
    )
    outer = np.array([np.minimum(on_logit[0], newcombe[0]), np.maximum(on_logit[1], newcombe[1])])
    weight = 2 / np.maximum(smaller_class * np.minimum(auc, 1 - auc), 2)
    default = on_logit + weight * (outer - on_logit)
    for study in range(aucs.CHECKED):
        interval = auc_interval(scores.truth(), scores.one(study))
        np.testing.assert_allclose(interval[1:], default[:, study], atol=1e-9)
    return {
        '`"wald"`': np.clip([auc - Z * error, auc + Z * error], 0, 1),
        '`"logit"`': on_logit,
        "Newcombe's": newcombe,
        "The outer limits of those two": outer,
        DEFAULT: default,
    }


def measure(scores: Studies, true_auc: float, **setting: object) -> Iterator[dict]:
    for method, (low, high) in limits_by_method(scores).items():
        coverage = np.mean((low <= true_auc) & (true_auc <= high))
        yield {**setting, "method": method, "coverage": coverage, "width": np.mean(high - low)}


def normal_settings(rng: np.random.Generator) -> Iterator[dict]:
    for (sick, healthy), auc, spread in product(aucs.SIZES, aucs.AUCS, aucs.SPREADS):
        scores = aucs.normal_scores(aucs.noise(rng, sick, healthy), auc, spread)
        yield from measure(scores, auc, size=f"{sick}, {healthy}")


def rated(scores: Studies, auc: float, cuts: list[float]) -> tuple[Studies, float]:
    """Cut normal scores of equal spread into a few grades. Return these and their true AUC."""
    shift = stats.norm.ppf(auc) * np.sqrt(2)
    edges = shift / 2 + np.array([-np.inf, *cuts, np.inf])
    of_sick = np.diff(stats.norm.cdf(edges - shift))
    of_healthy = np.diff(stats.norm.cdf(edges))
    true_auc = of_sick @ (of_healthy.cumsum() - of_healthy / 2)
    return Studies(*(np.digitize(part, edges).astype(float) for part in scores)), true_auc


def other_settings(rng: np.random.Generator) -> Iterator[dict]:
    """Kinds of score that played no part in choosing the default."""
    for (sick, healthy), auc in product(aucs.SIZES, aucs.AUCS):
        base = aucs.noise(rng, sick, healthy)
        normal = aucs.normal_scores(base, auc, 1)
        yield from measure(*rated(normal, auc, [-1.5, -0.5, 0.5, 1.5]), kind="Five grades")
        yield from measure(*rated(normal, auc, [0]), kind="Yes or no")
        waits = Studies(*(-stats.norm.logcdf(part) for part in base))
        skewed = Studies(waits.sick * auc / (1 - auc), waits.healthy)
        yield from measure(skewed, auc, kind="Exponential")
        backwards = aucs.normal_scores(base, 1 - auc, 2)
        yield from measure(backwards, 1 - auc, kind="Worse than chance")
        shows = rng.random(base.sick.shape) < 2 * auc - 1
        mixed = Studies(base.sick + 99 * shows, base.healthy)
        yield from measure(mixed, auc, kind="Some of the sick look healthy, the rest obvious")


def print_summary(results: pd.DataFrame, by: str) -> None:
    print_table(
        [by.capitalize(), "Lowest coverage", "Settings under 93%", "Mean width"],
        (
            [
                name,
                f"{rows.coverage.min():.1%}",
                f"{(rows.coverage < 0.93).sum()} of {len(rows)}",
                f"{rows.width.mean():.3f}",
            ]
            for name, rows in results.groupby(by, sort=False)
        ),
    )


def large_study_rows(rng: np.random.Generator) -> Iterator[list[str]]:
    """Compare widths with Wald's, over the nine settings of each size."""
    for sick, healthy in [(200, 800), (2000, 8000)]:
        ratios = []
        for auc, spread in product(aucs.AUCS, aucs.SPREADS):
            base = Studies(rng.normal(size=(100, sick)), rng.normal(size=(100, healthy)))
            limits = limits_by_method(aucs.normal_scores(base, auc, spread))
            widths = np.array([np.mean(high - low) for low, high in limits.values()])
            ratios.append(widths[-2:] / widths[0])
        ranges = zip(np.min(ratios, axis=0), np.max(ratios, axis=0))
        yield [f"{sick:,}, {healthy:,}", *(f"{low:.2f} to {high:.2f}" for low, high in ranges)]


def main() -> int:
    print_machine()
    rng = np.random.default_rng(0)
    normal = pd.DataFrame(normal_settings(rng))
    print_summary(normal, "method")
    others = pd.DataFrame(other_settings(rng))
    print_summary(others[others.method == DEFAULT], "kind")
    print_table(["Sick, healthy", "The outer limits", DEFAULT], large_study_rows(rng))
    default = normal[normal.method == DEFAULT]
    return int(default.coverage.min() < LOWEST_COVERAGE or default.width.mean() >= WIDEST_MEAN)


if __name__ == "__main__":
    sys.exit(main())
