"""Excel workbooks. A sheet has the titles and blank rows of a CSV file, so is read as one."""

import csv
import io

from helpers.data.limits import check_limit
from helpers.errors import InputError, listed, shown
from helpers.series import MIN_LENGTH


def as_csv(content: bytes, source: str, sheet: str | None) -> bytes:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [name for name in book.sheet_names if sheet in (None, name)]
        sheets = {name: book.get_sheet_by_name(name) for name in names}
    except CalamineError as error:
        raise InputError(f"{source}: not readable as a workbook ({shown(error)}).") from None
    for one in sheets.values():
        check_limit("cells", one.height * one.width, source)
    rows = {name: one.to_python(skip_empty_area=False) for name, one in sheets.items()}
    # Sheets of notes hold next to no numbers.
    counts = {name: sum(type(x) is float for row in rows[name][:100] for x in row) for name in rows}
    names = [name for name in rows if counts[name] >= MIN_LENGTH] or [n for n in rows if rows[n]]
    if len(names) > 1 or not sheets:
        raise InputError(
            f"{source}: choose among {listed(names or book.sheet_names)} with --sheet."
        )
    text = io.StringIO()
    for row in rows[names[0]] if names else []:  # Excel stores the label 1 as 1.0.
        csv.writer(text).writerow(int(x) if type(x) is float and x % 1 == 0 else x for x in row)
    return text.getvalue().encode()
