"""The CP-SAT parameters of --param: their names, their values, and which a listing cannot bear."""

import difflib
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

from ...models.errors import BadInput, unknown
from ...solvers.job import NEEDED_BY_A_LISTING, ParameterValue
from ..inputs.options import Parameters
from ..inputs.ranges import read_numbers

Sweeps: TypeAlias = dict[str, list[ParameterValue]]

VALUES_LIMIT = 10_000  # of one parameter
NEAREST = 3  # names that are suggested for an unknown one
TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def read_sweeps(given: Parameters) -> Sweeps:
    """From {"name": values}, or from texts such as "name=0,2"."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = list(map(_split, [given] if isinstance(given, str) else given))
    sweeps: Sweeps = {}
    for name, values in pairs:
        field = _field(str(name).strip().lower().replace("-", "_"))
        if isinstance(values, str):
            values = values.split(",")
        items = islice(values, VALUES_LIMIT + 1) if isinstance(values, Iterable) else [values]
        each = (value for item in list(items) or [""] for value in _values(field, item))
        if len(found := list(islice(each, VALUES_LIMIT + 1))) > VALUES_LIMIT:
            raise BadInput(f"--param {field.name} goes past the limit of {VALUES_LIMIT:,} values")
        sweeps[field.name] = list(dict.fromkeys([*sweeps.get(field.name, []), *found]))
    return sweeps


def refuse_for_a_listing(sweeps: Sweeps) -> None:
    for name, values in sweeps.items():
        for value in values:
            if value != NEEDED_BY_A_LISTING.get(name, value):
                raise BadInput(
                    f"--param {written(name, value)} would make a listing or a count lose boards; "
                    "it can be used with --task one"
                )


def written(name: str, *values: ParameterValue) -> str:
    """As --param reads them."""
    texts = (str(value).lower() if isinstance(value, bool) else str(value) for value in values)
    return f"{name}={','.join(texts)}"


def _split(text: object) -> tuple[str, str]:
    name, equals, values = str(text).partition("=")
    if not equals:
        raise BadInput(f"--param takes KEY=VALUE, as in linearization_level=0,2, not '{text}'")
    return name, values


def _field(name: str) -> Any:
    from ortools.sat.sat_parameters_pb2 import SatParameters

    fields = SatParameters.DESCRIPTOR.fields_by_name
    if name in fields:
        return fields[name]
    containing = sorted((known for known in fields if name and name in known), key=len)
    alike = difflib.get_close_matches(name, list(fields), NEAREST, cutoff=0.4)
    nearest = list(dict.fromkeys([*containing, *alike]))[:NEAREST]
    hint = f"The nearest: {', '.join(nearest)}" if nearest else "See its sat_parameters.proto"
    raise BadInput(f"CP-SAT has no parameter '{name}'. {hint}")


def _values(field: Any, item: object) -> list[ParameterValue]:
    """One value, or those of a range such as 0..2."""
    text, what = str(getattr(item, "name", item)).strip(), f"--param {field.name}"
    if field.is_repeated or field.type in (field.TYPE_STRING, field.TYPE_MESSAGE):
        raise BadInput(f"{what} takes text or a list, and cannot be set here")
    if field.type in (field.TYPE_INT32, field.TYPE_INT64):
        return [_parsed(field, number) for number in read_numbers(text, what, VALUES_LIMIT)]
    if field.type == field.TYPE_BOOL:
        return [_parsed(field, TRUTHS.get(text.lower(), text))]
    return [_parsed(field, text.upper() if field.enum_type else text)]


def _parsed(field: Any, given: ParameterValue) -> ParameterValue:
    """As protobuf reads it for this field. A choice is given by its name."""
    from google.protobuf.json_format import ParseDict, ParseError
    from ortools.sat.sat_parameters_pb2 import SatParameters

    with suppress(ParseError):
        value = getattr(ParseDict({field.name: given}, SatParameters()), field.name)
        if math.isfinite(value):
            return field.enum_type.values_by_number[value].name if field.enum_type else value
    if field.enum_type:
        raise unknown(f"value of {field.name}", given, field.enum_type.values_by_name)
    expected = {
        field.TYPE_BOOL: "true or false",
        field.TYPE_DOUBLE: "a number",
        field.TYPE_INT32: "a whole number of 32 bits",
        field.TYPE_INT64: "a whole number of 64 bits",
    }
    raise BadInput(f"--param {field.name} must be {expected[field.type]}, not '{given}'")
