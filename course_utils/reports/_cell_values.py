"""What the text in a column means: risks, outcomes, other numbers, or labels."""

import re

import pandas as pd

from .._messages import listed

_MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"]
_MISSING_NUMBER = [*_MISSING, "?", "-", "."]  # among labels, these three may be labels
_YES_OR_NO = {"yes": "1", "true": "1", "no": "0", "false": "0"}
_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_DECIMAL_COMMA = r"-?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})"  # 1,200 may be a thousand and more
_SAYS_PERCENT = re.compile(r"%|percent|per cent|(?<![a-z])pct(?![a-z])", re.IGNORECASE)
_NAMES_AN_ID = re.compile(
    r"""
    (?i: id | .*[\W_]id | patient | patientid | subject | mrn | row[ ]name )
    | .*[a-z]I[dD]  # visitId, but not lipid
    """,
    re.VERBOSE,
)
_MOST_EXACT_DIGITS = 15


def risks(cells: pd.Series) -> pd.Series:
    """Return a column's risks as numbers from 0 to 1."""
    has_sign = cells.str.endswith("%")
    digits = cells.str.removesuffix("%").str.strip().str.replace(",", ".")
    _require(
        ~cells.str.startswith("="),
        cells,
        "the formula has no stored result. Open the workbook in a spreadsheet, and save it again",
    )
    _require(digits.str.fullmatch(_NUMBER), cells, "every patient needs a risk, such as 0.25")
    numbers = digits.map(float)
    if _are_percentages(cells, numbers, has_sign):
        _require(numbers.between(0, 100), cells, "a risk lies from 0% to 100%")
        return digits.map(_hundredth)
    _require(numbers.between(0, 1), cells, "a risk lies from 0 to 1, as 0.25 or 25% does")
    return numbers


def _are_percentages(cells: pd.Series, numbers: pd.Series, has_sign: pd.Series) -> bool:
    if has_sign.any():
        _require(
            has_sign | (numbers == 0),
            cells,
            f"others have a percent sign, as in {cells[has_sign].iloc[0]!r}. It is ambiguous "
            "whether this is a percentage too",
        )
        return True
    if not _SAYS_PERCENT.search(str(cells.name)):
        return False
    if numbers.max() <= 1:
        example = f"{numbers.max():g}"
        raise ValueError(
            f"the heading of column {cells.name!r} says percent, but no number in it is above 1, "
            f"so it is ambiguous whether {example} means {example}% or {100 * numbers.max():g}%. "
            "Write % after each number, or take it out of the heading."
        )
    return True


def _hundredth(digits: str) -> float:
    """Move the decimal point, as dividing by 100 can be off in the last digit."""
    mantissa, _, exponent = digits.lower().partition("e")
    return float(f"{mantissa}e{int(exponent or 0) - 2}")


def outcomes(cells: pd.Series) -> pd.Series:
    """Return a column's outcomes: whole numbers if it is coded so, or else its two labels."""
    is_missing = cells.isin(_MISSING_NUMBER)
    if cells[~is_missing].eq("+").all():  # beside +, a minus sign is the other outcome
        is_missing &= cells != "-"
    _require(~is_missing, cells, "every patient needs an outcome")
    digits = cells.str.casefold().replace(_YES_OR_NO).str.replace(",", ".")
    is_number = digits.str.fullmatch(_NUMBER)
    labels = cells
    if is_number.all():
        numbers = digits.map(float)
        _require(numbers % 1 == 0, cells, "an outcome is a class, such as 1 or 0")
        labels = numbers.astype(int)
    elif is_number.mean() >= 0.5 and cells.nunique() > 2:
        _require(is_number, cells, "the other outcomes are numbers, or yes and no")
    usual = labels.value_counts().index[:2]
    _require(labels.isin(usual), cells, f"the two outcomes seem to be {listed(usual)}")
    return labels


def decimal_mark(cells: pd.DataFrame, risk_columns: list[str]) -> str:
    """Return the decimal mark that the risks use, or if they have none, that the rest does."""
    for mark in ",.":
        if any(cells[name].str.contains(mark, regex=False).any() for name in risk_columns):
            return mark
    if any(cells[name].str.fullmatch(_DECIMAL_COMMA).any() for name in cells.columns):
        return ","
    return "."


def numbers_or_text(cells: pd.Series, decimal_mark: str) -> pd.Series:
    """Return any other column as numbers if that loses nothing, and as text otherwise."""
    text = cells.mask(cells.isin(_MISSING))
    given = cells[~cells.isin(_MISSING_NUMBER)]
    if given.empty or _NAMES_AN_ID.fullmatch(str(cells.name)):
        return text
    if len(given) == len(cells) and given.str.casefold().isin(["true", "false"]).all():
        return given.str.casefold() == "true"
    if cells.eq("-").any() and given.str.startswith("+").any():  # grades such as -, +1 and +2
        return text
    digits = given
    if decimal_mark == ",":
        digits = given.str.translate(str.maketrans(",.", ".,"))
    if not digits.str.fullmatch(_NUMBER).all() or _are_codes(digits):
        return text
    are_whole = not digits.str.contains("[.eE]").any()
    numbers = digits.map(int if are_whole else float)
    return numbers.reindex(cells.index)


def _are_codes(digits: pd.Series) -> bool:
    """Say whether numbers would lose something: 007, a very long id, or 1.1 beside 1.10."""
    if digits.str.match("0[0-9]").any():
        return True
    if digits.str.fullmatch(f"[0-9]{{{_MOST_EXACT_DIGITS + 1},}}").any():
        return True
    spellings = digits.str.replace(r"\.0+$", "", regex=True)  # 40 and 40.0 are one number
    return spellings.nunique() > digits.map(float).nunique()


def _require(fine: pd.Series, cells: pd.Series, rule: str) -> None:
    """Refuse a column, naming the first cell that is not fine."""
    if fine.all():
        return
    row = fine.idxmin()
    held = f"holds {cells[row][:60]!r}" if cells[row] else "is blank"
    raise ValueError(
        f"column {cells.name!r}, row {row} {held}, but {rule}. "
        f"Correct the {(~fine).sum()} row(s) like this."
    )
