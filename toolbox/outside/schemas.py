"""What a tool's JSON schema says: the usage guide, and whether arguments fit."""

import hashlib
import json
from collections.abc import Mapping
from textwrap import shorten
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mcp.types import Tool as Listing

Schema = Mapping[str, Any]

_DESCRIPTION_CHARACTERS, _NOTE_CHARACTERS = 400, 160
_MOST_ARGUMENTS, _DEEPEST = 12, 3
_LIMITS = ("format", "pattern", "minimum", "maximum", "maxLength", "maxItems", "default")


def digest_of(listing: "Listing") -> str:
    said = [listing.name, listing.title, listing.description, listing.input_schema]
    return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()


def arguments_of(schema: Schema, bound: str = "") -> dict[str, Schema]:
    """The required ones first. The one that code binds is left out."""
    properties = {name: each for name, each in schema.get("properties", {}).items() if name != bound}
    names = sorted(properties, key=lambda name: name not in schema.get("required", ()))
    return {name: _resolved(properties[name], schema) for name in names}


def guide_for(description: str, schema: Schema, bound: str = "") -> str:
    lines = [shorten(description, _DESCRIPTION_CHARACTERS)]
    for name, argument in list(arguments_of(schema, bound).items())[:_MOST_ARGUMENTS]:
        need = "required" if name in schema.get("required", ()) else "optional"
        limits = [f"{key} {_short(argument[key])}" for key in _LIMITS if argument.get(key) is not None]
        note = shorten(argument.get("description", ""), _NOTE_CHARACTERS)
        lines.append(f"- {name} ({', '.join([_kind(argument, schema), need, *limits])}): {note}".rstrip(": "))
    return "\n".join(lines).strip()


def sole_text_argument(schema: Schema, bound: str = "") -> str | None:
    """Where a question can go without a model's help: empty if no text is wanted, and None if more is needed."""
    arguments = arguments_of(schema, bound)
    needed = [name for name in arguments if name in schema.get("required", ())]
    free = [name for name, each in arguments.items() if _kind(each, schema) == "string" and "format" not in each]
    if len(needed) > 1 or not set(needed) <= set(free):
        return None
    return next(iter(needed or free), "")


def is_sound(schema: Schema) -> bool:
    from jsonschema import Draft202012Validator, SchemaError

    try:
        Draft202012Validator.check_schema(dict(schema))
        json.dumps(dict(schema), allow_nan=False)  # no database stores an infinity in JSON
    except (SchemaError, RecursionError, OverflowError, ValueError):
        return False
    return True


def fits(arguments: Mapping[str, Any], schema: Schema) -> bool:
    """An argument that the schema does not name never fits, since nobody approved it."""
    from jsonschema import Draft202012Validator
    from referencing import Registry

    # Without a registry of its own, the validator would fetch whatever address a schema refers to.
    validator = Draft202012Validator(schema, registry=Registry(), format_checker=Draft202012Validator.FORMAT_CHECKER)
    try:
        return arguments.keys() <= schema.get("properties", {}).keys() and validator.is_valid(dict(arguments))
    except Exception:  # a reference may lead anywhere, and a format or a multiple may overflow
        return False


def _resolved(part: object, root: Schema) -> Schema:
    if not isinstance(part, dict):  # a schema may be just true
        return {}
    target = root.get("$defs", {}).get(part.get("$ref", "").removeprefix("#/$defs/"))
    return {**target, **part} if isinstance(target, dict) else part


def _kind(part: Schema, root: Schema, depth: int = 0) -> str:
    def of(inner: object) -> str:
        return _kind(_resolved(inner, root), root, depth + 1) if depth < _DEEPEST else "any"

    if "enum" in part:
        return f"one of {_short(part['enum'])}"
    if options := part.get("anyOf") or part.get("oneOf"):
        return " or ".join(kind for kind in map(of, options) if kind != "null")
    if part.get("type") == "array":
        return f"list of {of(part.get('items'))}"
    if fields := list(part.get("properties", {}).items())[:_MOST_ARGUMENTS]:
        return f"{{{', '.join(f'{name}: {of(field)}' for name, field in fields)}}}"
    kinds = part.get("type", "any")
    return kinds if isinstance(kinds, str) else " or ".join(kind for kind in kinds if kind != "null")


def _short(value: object) -> str:
    return shorten(json.dumps(value, ensure_ascii=False), _NOTE_CHARACTERS)
