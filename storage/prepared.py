"""Queries that are compiled once. Django takes longer to build one than the database does to answer it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet, Value

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_LONGEST_TUPLE = 24


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """For what every turn reads. Call the result with positional arguments: no None, and tuples for `id__in`.

    `build` runs once, on placeholders. So it must only hand its arguments to lookups, and read no clock or setting.
    """
    compiled: dict[object, _Compiled] = {}
    query_for: Callable[..., QuerySet[Any, Row]] = build

    @wraps(build)
    def fetch(*arguments: Any) -> list[Row]:
        lengths = [len(each) for each in arguments if isinstance(each, tuple)]
        if not all(0 < length <= _LONGEST_TUPLE for length in lengths):
            return list(query_for(*arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        if (shape := (connection.vendor, *lengths)) not in compiled:
            compiled[shape] = _Compiled(query_for(*_slots_for(arguments, count())))
        values = [value for each in arguments for value in (each if isinstance(each, tuple) else (each,))]
        return compiled[shape].fetch(values, connection)

    return fetch  # type: ignore[return-value]


def _slots_for(values: tuple[Any, ...], places: Iterator[int]) -> list[Any]:
    return [
        _slots_for(each, places) if isinstance(each, tuple) else _Slot(next(places), Value(each).output_field)
        for each in values
    ]


@dataclass(frozen=True)
class _Parameter:
    place: int
    field: "Field[Any, Any]"


class _Slot(Expression):
    def __init__(self, place: int, output_field: "Field[Any, Any]") -> None:
        super().__init__(output_field)
        self._parameter = _Parameter(place, output_field)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self._parameter]

    def get_group_by_cols(self) -> list[Any]:
        return []


class _Compiled:
    """Django still runs the SQL and makes the rows, through copies of its own objects that skip the compiling."""

    def __init__(self, rows: Any) -> None:
        self._rows, self._compiler = rows, rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        columns = [column for column, *_ in self._compiler.select[: self._compiler.col_count]]
        converters = self._compiler.get_converters(columns)
        self._compiler.get_converters = lambda columns: converters

    def fetch(self, arguments: list[Any], connection: Any) -> list[Any]:
        values = [
            each.field.get_db_prep_value(arguments[each.place], connection) if isinstance(each, _Parameter) else each
            for each in self._parameters
        ]
        compiler = _copy(self._compiler, connection=connection, as_sql=lambda: (self._sql, values))
        rows = _copy(self._rows, _query=_copy(self._rows.query, get_compiler=lambda using: compiler))
        return list(rows._iterable_class(rows))


def _copy(original: Any, **changes: object) -> Any:
    """`copy.copy` would run a queryset."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original), **changes)
    return twin
