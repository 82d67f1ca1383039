"""Tables as files that a spreadsheet opens correctly, and in which nobody's text becomes a formula."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import StringIO

from django.http import HttpResponse
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_response(name: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """Where decimals take a comma, Excel expects semicolons between cells. It needs the BOM to read UTF-8."""
    point = get_format("DECIMAL_SEPARATOR")
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([_cell(value, point) for value in row] for row in (header, *rows))
    response = HttpResponse(text.getvalue().encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.csv"))
    return response


def _cell(value: object, point: str) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return str(round(value, 4)).replace(".", point)
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
