"""From a portable model back to CP-SAT's objects."""

from typing import Any

from ortools.sat.python import cp_model

from .statement import PortableModel, Sum


def restored(portable: PortableModel) -> cp_model.CpModel:
    model = cp_model.CpModel()
    model.proto.parse_text_format(portable.text)
    return model


def expression_of(model: cp_model.CpModel, total: Sum) -> Any:
    if not total.terms:
        return model.new_constant(total.offset)
    variable = model.get_int_var_from_proto_index
    return sum(factor * variable(index) for index, factor in total.terms) + total.offset
