"""Speed as a ratio to scikit-learn and SciPy, input checks included. Fails under a target."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import stats
from sklearn.metrics import confusion_matrix, roc_auc_score
from support.measure import cpu_seconds, print_machine, print_table

from course_utils import inference, metrics

ROUNDS = 3


class Race(NamedTuple):
    work: str
    target: int
    ours: Callable[[], object]
    theirs: Callable[[], object]
    calls: tuple[int, int] = (1, 1)  # of each, so that neither sample is too short to trust


def races() -> Iterator[Race]:
    rng = np.random.default_rng(0)
    truth = (rng.random(10**6) < 0.3).astype(int)
    score = rng.normal(truth)
    small, large, labels = (truth[:1000], score[:1000]), (truth, score), (truth, 1 * (score > 0.5))
    for rows, target, data, calls in [("1,000", 20, small, 100), ("1,000,000", 4, large, 1)]:
        ours, theirs = partial(metrics.roc_auc, *data), partial(roc_auc_score, *data)
        yield Race(f"`roc_auc`, {rows} rows", target, ours, theirs, (calls, calls))
    yield Race(
        "`confusion_matrix`, 1,000,000 rows",
        5,
        partial(metrics.confusion_matrix, *labels),
        partial(confusion_matrix, *labels),
    )
    # SciPy's default method, BCa, would add a jackknife and so flatter us.
    same_work = {"paired": True, "n_resamples": 2000, "method": "percentile", "rng": 0}
    scipy = partial(stats.bootstrap, small, roc_auc_score, vectorized=False, **same_work)
    words = np.where(small[0], "sick", "well")
    for work, metric, y in [
        ("`bootstrap_interval` of AUC, 1,000 rows, 2,000 repeats", metrics.roc_auc, small[0]),
        (
            "The same, with text labels and `partial`",
            partial(metrics.roc_auc, positive="sick"),
            words,
        ),
    ]:
        ours = partial(inference.bootstrap_interval, metric, y, small[1])
        yield Race(work, 50, ours, scipy, (30, 1))


def main() -> int:
    print_machine()
    rows, missed = [], False
    for work, target, our_way, their_way, calls in races():
        rivals = list(zip((our_way, their_way), calls))
        # Taking turns exposes both to the same changes in the machine's load.
        times = np.array([[cpu_seconds(*rival) for rival in rivals] for _ in range(ROUNDS)])
        ratios = times[:, 1] / times[:, 0]
        ours, theirs = (f"{1000 * seconds:,.2f}" for seconds in np.median(times, axis=0))
        ratio = f"{np.median(ratios):.1f}× ({ratios.min():.1f} to {ratios.max():.1f})"
        rows.append([work, ours, theirs, ratio, f"{target}×"])
        missed |= bool(np.median(ratios) < target)
    print_table(["Work", "Ours, ms", "Theirs, ms", "Ratio (range)", "Target"], rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
