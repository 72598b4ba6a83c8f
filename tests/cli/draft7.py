"""The part of JSON Schema draft 7 that rulec exports, so that schemas are tested where ajv is absent."""

import itertools
import re
from typing import Any, Callable

TYPES = {"null": (type(None),), "boolean": (bool,), "integer": (int,), "number": (int, float), "string": (str,),
         "array": (list,), "object": (dict,)}
REMARKS = {"$schema", "$comment", "title", "description", "default", "definitions", "contentMediaType", "then", "else"}


def as_javascript(pattern: str) -> str:
    return re.sub(r"\\.|\[(?:\\.|[^\]])*\]|[.$]",
                  lambda part: {".": "[^\n\r\u2028\u2029]", "$": r"\Z"}.get(part[0], part[0]), pattern)


# A keyword, the type that it applies to, and whether a value passes it.
BOUNDS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "minimum": ("number", lambda value, low: value >= low),
    "maximum": ("number", lambda value, high: value <= high),
    "minLength": ("string", lambda value, low: len(value) >= low),
    "maxLength": ("string", lambda value, high: len(value) <= high),
    "pattern": ("string", lambda value, pattern: re.search(as_javascript(pattern), value, re.ASCII)),
    "minItems": ("array", lambda value, low: len(value) >= low),
    "maxItems": ("array", lambda value, high: len(value) <= high),
    "uniqueItems": ("array", lambda value, _: all(value.count(item) == 1 for item in value)),
    "required": ("object", lambda value, names: set(names) <= set(value)),
}


def rejected(root: dict[str, Any], document: Any) -> list[str]:
    """The places that the schema rejects. An unknown keyword is an error."""

    def within(schema: Any, keyword: str, value: Any) -> list[tuple[Any, Any, str]]:
        """Each schema that a keyword applies, with its value and the step down to it."""
        rule, fields = schema[keyword], value if isinstance(value, dict) else {}
        return {
            "$ref": lambda: [(root["definitions"][rule.split("/")[-1]], value, "")],
            "allOf": lambda: [(each, value, "") for each in rule],
            "if": lambda: [(schema.get("else" if faults(rule, value, "") else "then", {}), value, "")],
            "items": lambda: [(each, item, f"/{at}") for at, (each, item) in enumerate(zip(
                rule if isinstance(rule, list) else itertools.repeat(rule), value if isinstance(value, list) else []))],
            "properties": lambda: [(rule[name], fields[name], f"/{name}") for name in fields if name in rule],
            "additionalProperties": lambda: [(rule, fields[name], f"/{name}") for name in fields
                                             if name not in schema.get("properties", {})],
            "propertyNames": lambda: [(rule, name, "") for name in fields],
        }[keyword]()

    def faults(schema: Any, value: Any, place: str) -> list[str]:
        if schema is False:
            return [place]
        found = []
        for keyword in set(schema) - REMARKS:
            rule, passes = schema[keyword], True
            if keyword in BOUNDS:
                passes = type(value) not in TYPES[BOUNDS[keyword][0]] or BOUNDS[keyword][1](value, rule)
            elif keyword == "type":
                passes = type(value) in TYPES[rule]
            elif keyword in ("enum", "const"):
                passes = any(value == each and isinstance(value, bool) == isinstance(each, bool)
                             for each in (rule if keyword == "enum" else [rule]))
            elif keyword == "anyOf":
                passes = any(not faults(each, value, place) for each in rule)
            else:
                found += [fault for inner, part, step in within(schema, keyword, value) for fault in faults(inner, part, place + step)]
            found += [] if passes else [place]
        return found

    return sorted(set(faults(root, document, "")))
