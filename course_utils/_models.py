"""Arguments that hold one model's predictions, or several models' by name."""

from collections.abc import Mapping
from typing import Any


def by_name(predictions: Any) -> Mapping[str, Any]:
    """Return the predictions by model. A single unnamed one is called "model"."""
    if not isinstance(predictions, Mapping):
        return {"model": predictions}
    if not predictions:
        raise ValueError("The dictionary of models is empty. Give {name: predictions, …}.")
    return predictions
