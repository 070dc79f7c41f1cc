"""How pydantic validates and writes a reference. Only pydantic's own hook imports this."""

from __future__ import annotations

from typing import Any

from pydantic_core import CoreSchema, core_schema


def core_schema_of(value_type: Any, json_format: str) -> CoreSchema:
    def validate(value: object, as_text: core_schema.ValidatorFunctionWrapHandler) -> object:
        if not isinstance(value, value_type):
            return value_type(as_text(value))
        # The field is read back without `iri`.
        return value if str(value).isascii() else value.to_ascii()

    return core_schema.no_info_wrap_validator_function(
        validate,
        core_schema.str_schema(),
        serialization=core_schema.to_string_ser_schema(),
        metadata={"pydantic_js_updates": {"format": json_format}},
    )
