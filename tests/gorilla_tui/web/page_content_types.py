"""Writes the page's page-content.d.ts from web/page_content.py.

Run `python -m tests.gorilla_tui.web.page_content_types`.
"""

from msgspec import inspect

from gorilla_tui.web import page_content
from gorilla_tui.web.page_source import PAGE

FILE = PAGE / "page-content.d.ts"
HEAD = """// Generated from ../page_content.py. A key that has its default value is left out.

type PageRequest = { type: string } & Record<string, unknown>;
"""
SIMPLE = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
}


def declarations():
    parts = (
        c
        for c in vars(page_content).values()
        if getattr(c, "__module__", "") == page_content.__name__
    )
    structs = (part for part in parts if getattr(part, "__struct_fields__", ()))
    return "\n".join([HEAD, *map(_interface, structs)])


def _interface(struct):
    lines = [f"interface {struct.__name__} {{"]
    for field in inspect.type_info(struct).fields:
        kind = _typescript(field.type)
        if field.default is None:  # It is left out, and never sent as null.
            kind = kind.removesuffix(" | null")
        lines.append(f"  {field.name}{'' if field.required else '?'}: {kind};")
    return "\n".join([*lines, "}\n"])


def _typescript(kind):
    match kind:
        case inspect.StructType(cls=cls):
            return cls.__name__ if cls.__module__ == page_content.__name__ else "PageRequest"
        case inspect.NoneType():
            return "null"
        case inspect.UnionType(types=types):
            return " | ".join(dict.fromkeys(map(_typescript, types)))
        case inspect.ListType(item_type=item):
            return f"{_typescript(item)}[]"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(map(_typescript, items))}]"
        case inspect.DictType(value_type=value):
            return f"Record<string, {_typescript(value)}>"
    return SIMPLE[type(kind)]


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8")
