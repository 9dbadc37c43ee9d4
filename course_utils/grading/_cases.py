"""A case is the arguments of one call. It is kept as JSON, so that each call gets its own copy.

Exercises store their cases, so the names in quotes below can never change.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

Case = dict[str, Any]


def pack(value: Any) -> Any:
    """Describe an argument in JSON, keeping its container and its dtype."""
    import pandas as pd

    if isinstance(value, np.ndarray):
        dtype = "str" if value.dtype.kind == "U" else value.dtype.name
        items = value.astype(str) if value.dtype.kind == "M" else value
        return {"array": items.ravel().tolist(), "dtype": dtype, "shape": list(value.shape)}
    if isinstance(value, np.generic):
        return pack(value.item())
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if type(value) in (list, tuple):
        return {type(value).__name__: [pack(item) for item in value]}
    if isinstance(value, set):
        return {"set": [pack(item) for item in sorted(value)]}
    if isinstance(value, dict):
        return {"dict": [[pack(key), pack(item)] for key, item in value.items()]}

    def values_of(column: pd.Series) -> Any:
        return column.array if column.dtype == "category" else column.to_numpy()

    if isinstance(value, pd.Categorical):
        parts = [value.codes, value.categories.to_numpy(), value.ordered]
        return {"categorical": [pack(part) for part in parts]}
    if isinstance(value, pd.Series):
        return {"series": pack(values_of(value)), "index": pack(value.index.to_numpy())}
    if isinstance(value, pd.DataFrame):
        columns = {name: values_of(value[name]) for name in value}
        return {"table": pack(columns), "index": pack(value.index.to_numpy())}
    raise ValueError(f"a case cannot hold a {type(value).__name__}: build it in call= instead")


def pack_case(case: Mapping[str, Any]) -> Case:
    """Pack each argument. A flat list becomes an array, which keeps examples short to write."""

    def widened(value: Any) -> Any:
        flat = isinstance(value, list) and all(np.isscalar(item) for item in value)
        return np.array(value) if flat else value

    return {name: pack(widened(value)) for name, value in case.items()}


def unpack(packed: Any) -> Any:
    """Build a new copy of the argument that `pack` described."""
    if not isinstance(packed, dict):
        return packed
    if "array" in packed:
        return np.array(packed["array"], dtype=packed["dtype"]).reshape(packed["shape"])
    if "dict" in packed:
        return {unpack(key): unpack(item) for key, item in packed["dict"]}
    for container in (list, tuple, set):
        if container.__name__ in packed:
            return container(unpack(item) for item in packed[container.__name__])

    import pandas as pd  # slow to import, and most cases hold no table

    if "categorical" in packed:
        return pd.Categorical.from_codes(*map(unpack, packed["categorical"]))
    if "series" in packed:
        return pd.Series(unpack(packed["series"]), index=unpack(packed["index"]))
    return pd.DataFrame(unpack(packed["table"]), index=unpack(packed["index"]))


def unpack_case(case: Case) -> dict[str, Any]:
    """Build new copies of a case's arguments."""
    return {name: unpack(packed) for name, packed in case.items()}
