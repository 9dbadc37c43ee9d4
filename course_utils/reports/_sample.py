"""The patients whom one table of a report describes."""

import numpy as np
import pandas as pd

TOO_FEW = 20  # patients with the rarer outcome, under which nothing can be concluded


class Sample:
    """Each row's outcome, and the patient whom it belongs to, numbered from 0."""

    def __init__(self, sick: np.ndarray, patient: np.ndarray) -> None:
        self.sick = sick
        self.patient, _ = pd.factorize(patient)
        self.patients = int(self.patient.max()) + 1
        self.has_repeats = self.patients < len(sick)
        self.cases = len(np.unique(self.patient[sick]))
        self.controls = len(np.unique(self.patient[~sick]))
        self.smaller_class = min(self.cases, self.controls)
