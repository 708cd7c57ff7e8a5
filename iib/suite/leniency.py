"""YAML as people type it: `yes` for true, one value for a list of one, and a key with nothing after it."""

from msgspec import inspect

_BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}


def as_meant(value: object, shape: inspect.Type) -> object:
    """Only what its type leaves no doubt about is changed, so a visitor's "No" stays a word."""
    options = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    if isinstance(value, str) and any(isinstance(option, inspect.StrType) for option in options):
        return value
    for option in options:
        if isinstance(option, inspect.StructType) and isinstance(value, dict):
            shapes = {field.name: field.type for field in option.fields}
            optional = {field.name for field in option.fields if not field.required}
            return {
                key: as_meant(part, shapes[key]) if key in shapes else part
                for key, part in value.items()
                if not (key in optional and part == "")
            }
        if isinstance(option, inspect.BoolType) and isinstance(value, str):
            return _BOOLEANS.get(value.lower(), value)
        # With a comma it could be one value or several.
        if isinstance(option, inspect.VarTupleType) and value and not (isinstance(value, str) and "," in value):
            return [as_meant(item, option.item_type) for item in (value if isinstance(value, list) else [value])]
    return value
