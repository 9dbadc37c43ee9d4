"""The cells of an Excel workbook, as the text that a CSV file would hold."""

import datetime
import io
import re
import zipfile
from decimal import Decimal
from typing import Any

import openpyxl

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")  # a number format such as 000 or 0.00


def read_sheets(content: bytes, most_bytes: int) -> dict[str, list[list[str]]]:
    """Return each sheet's rows by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked <= most_bytes:
            return _sheets(content)
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise ValueError(
            "this is not an .xlsx workbook, or it is damaged. Save it as .xlsx or as CSV."
        ) from error
    raise ValueError(
        f"the workbook unpacks to over {most_bytes // 10**6} MB. Save the predictions as CSV."
    )


def _sheets(content: bytes) -> dict[str, list[list[str]]]:
    results = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    sheets = {}
    for result_sheet, formula_sheet in zip(results.worksheets, formulas.worksheets):
        # Some programs store a wrong size for a sheet, which would cut off its last patients.
        result_sheet.reset_dimensions()
        formula_sheet.reset_dimensions()
        sheets[result_sheet.title] = [
            [_text(cell, formula) for cell, formula in zip(cells, formula_cells)]
            for cells, formula_cells in zip(result_sheet.rows, formula_sheet.rows)
        ]
    return sheets


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        was_never_calculated = formula.data_type == "f" and cell.data_type != "str"
        return str(formula.value) if was_never_calculated else ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number_as_shown(value, cell.number_format)
    return str(value)


def _number_as_shown(value: float, number_format: str) -> str:
    """Keep the percent sign and any zeros that the cell shows, but never round."""
    without_literals = re.sub(r'"[^"]*"|\\.', "", number_format)
    if "%" in without_literals:
        return f"{Decimal(repr(value)).scaleb(2):f}%"
    if "%" in number_format:  # a sign that is only printed after the number
        return f"{value!r}%"
    fixed = _FIXED_DIGITS.fullmatch(number_format)
    if fixed:
        whole_digits, decimals = (len(zeros) for zeros in fixed.groups(default=""))
        width = whole_digits + 1 + decimals if decimals else whole_digits
        shown = f"{value:0{width}.{decimals}f}"
        if float(shown) == value:
            return shown
    return repr(value)
