"""Excel workbooks. A sheet has the titles and blank rows of a CSV file, so is read as one."""

import csv
import io

from helpers.data.limits import check_limit
from helpers.errors import InputError, listed, shown


def as_csv(content: bytes, source: str, sheet: str | None) -> bytes:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet] if sheet in book.sheet_names else book.sheet_names
        filled = [one for one in map(book.get_sheet_by_name, names) if one.height]
    except CalamineError as error:
        raise InputError(f"{source}: not readable as a workbook ({shown(error)}).") from None
    if len(filled) > 1:
        raise InputError(f"{source}: choose among {listed([s.name for s in filled])} with --sheet.")
    text = io.StringIO()
    for one in filled:
        check_limit("cells", one.height * one.width, source)
        for row in one.to_python(skip_empty_area=False):  # Excel stores the label 1 as 1.0.
            csv.writer(text).writerow(int(x) if type(x) is float and x % 1 == 0 else x for x in row)
    return text.getvalue().encode()
