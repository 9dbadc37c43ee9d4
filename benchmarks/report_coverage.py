"""How often each of a report's 95% intervals holds the true value."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import statsmodels.api as sm
from numpy.random import Generator
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score
from support.measure import print_machine, print_table
from support.simulate import rates

from course_utils.reports import report

STUDIES, POPULATION = 400, 2_000_000
SHOWN = ["a", "a − b"]


class Design(NamedTuple):
    patients: int
    log_odds: float  # of the typical patient
    threshold: float
    slope: float = 1
    visits: int = 1
    grouped: bool = False


DESIGNS = {
    "About 10 events in 200": Design(200, -3.7, 0.02),
    "100 in 1,000": Design(1000, -2.9, 0.1),
    "The same, slope 0.6": Design(1000, -2.9, 0.1, slope=0.6),
    "30 patients × 5 visits, `groups`": Design(30, -1.2, 0.2, visits=5, grouped=True),
    "100 patients × 5 visits, `groups`": Design(100, -1.2, 0.2, visits=5, grouped=True),
    "The same, no `groups`": Design(100, -1.2, 0.2, visits=5),
}


def draw(design: Design, rng: Generator) -> tuple[np.ndarray, dict, np.ndarray]:
    """Model b is model a with noise. A patient keeps one outcome, and much of their risk."""
    patient = np.arange(design.patients).repeat(design.visits)
    log_odds = rng.normal(design.log_odds, 1.4, design.patients)
    sick = rng.random(design.patients) < expit(log_odds)
    a = log_odds[patient] + rng.normal(0, 0.3 * (design.visits > 1), len(patient))
    a = design.log_odds + (a - design.log_odds) / design.slope
    return sick[patient], {"a": expit(a), "b": expit(rng.normal(a))}, patient


def truth(design: Design) -> pd.Series:
    """From a whole population, by other code than the report's."""
    whole = design._replace(patients=POPULATION // design.visits)
    sick, risks, _ = draw(whole, np.random.default_rng(1))
    worth, found = np.where(sick, 1, -design.threshold / (1 - design.threshold)), {}
    for name, risk in risks.items():
        flagged = risk >= design.threshold
        found[name] = {
            "AUC": roc_auc_score(sick, risk),
            "Brier score": np.mean((risk - sick) ** 2),
            "sensitivity": flagged[sick].mean(),
            "specificity": 1 - flagged[~sick].mean(),
            "net benefit": np.mean(worth * flagged),
        }
    gaps = {measure: value - found["b"][measure] for measure, value in found["a"].items()}
    x, flagged = sm.add_constant(logit(risks["a"])), risks["a"] >= design.threshold
    found["a"] |= {
        "gain over treating all": -np.mean(worth * ~flagged),
        "PPV": sick[flagged].mean(),
        "NPV": 1 - sick[~flagged].mean(),
        "O/E": sick.mean() / risks["a"].mean(),
        "calibration intercept": sm.Logit(sick, x[:, 0], offset=x[:, 1]).fit(disp=0).params[0],
        "calibration slope": sm.Logit(sick, x).fit(disp=0).params[1],
    }
    return pd.concat([pd.Series(found["a"]), pd.Series(gaps)], keys=SHOWN)


def study(design: Design, true: pd.Series, rng: Generator) -> list[bool]:
    """An interval that is undefined counts as a miss."""
    sick, risks, patient = draw(design, rng)
    groups = patient if design.grouped else None
    table = report(sick, risks, threshold=design.threshold, groups=groups).table.loc[true.index]
    return list((table.low <= true) & (true <= table.high))


def main() -> None:
    print_machine()
    columns = []
    for design in DESIGNS.values():
        true = truth(design)
        columns.append(rates(partial(study, design, true), STUDIES))
    names = [name if model == "a" else f"{name}, difference" for model, name in true.index]
    print_table(["Measure", *DESIGNS], zip(names, *columns))


if __name__ == "__main__":
    main()
