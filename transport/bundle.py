"""Joins the browser client's ES modules into one script, so that it loads with one request.

Each module becomes a function that returns its exports, and each import a destructuring. That is
exact only for the plain forms that the client keeps to, so any other is refused, by name.

Comments on lines of their own are left out, since they are a quarter of the compressed script.
rjsmin would save a little more, but it drops spaces from the text of nested template literals.
"""

import graphlib
import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

# Each begins with a literal, which is found several times faster than `^`.
_IMPORT = re.compile(r'\nimport (?:\{([\w\s,]*)\} from )?"(\.[^"]+)";')
_LAZY_IMPORT = re.compile(r'import\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"\nexport (?=(?:const|class|(?:async )?function\*?) (\w+))")
_OTHER_FORM = re.compile(r"\n((?:import(?!\()|export|(?:\w+ \w+ = \(*)?await)\b.*)")
_META = re.compile(r"(import\.meta)")
_COMMENT_LINES = re.compile(r"\n *(?://.*|/\*[^*]*\*+(?:[^*/][^*]*\*+)*/)(?=\n)")


class _Module(NamedTuple):
    code: str
    imports: dict[str, list[str]]
    exports: list[str]


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`entry` and all that it imports, to be served from one folder below the paths' root.

    Raises ValueError for an odd form, a missing export or a cycle.
    """
    modules: dict[str, _Module] = {}
    waiting = [entry]
    while waiting:
        if (path := waiting.pop()) not in modules:
            modules[path] = _parse(path, "\n" + read(path))
            waiting += modules[path].imports
    graph = {path: module.imports for path, module in modules.items()}
    parts = ["const $modules = {};"]
    for path in graphlib.TopologicalSorter(graph).static_order():
        code, imports, exports = modules[path]
        for other, names in imports.items():
            if missing := {name.split(":")[0] for name in names} - {*modules[other].exports}:
                raise ValueError(f"{path} cannot be bundled: {other} does not export {missing}")
            code = f'const {{ {", ".join(names)} }} = $modules["{other}"];\n{code}'
        body = f"{code}\nreturn {{ {', '.join(exports)} }};"
        parts.append(f'$modules["{path}"] = (() => {{\n{body}\n}})();')
    return "\n".join(parts)


def _parse(path: str, source: str) -> _Module:
    def resolved(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))

    source = _COMMENT_LINES.sub("", source)
    for line in source.splitlines():
        # The next lines of such a text could have been taken for comments.
        if line.count("`") % 2:
            raise ValueError(f"{path} cannot be bundled: a template literal spans lines: {line}")
    imports: dict[str, list[str]] = {}
    for names, relative in _IMPORT.findall(source):
        listed = re.findall(r"\w+(?:: \w+)?", names.replace(" as ", ": "))
        imports.setdefault(resolved(relative), []).extend(listed)
    code = _EXPORT.sub("\n", _IMPORT.sub("", source))
    if odd := _OTHER_FORM.search(code) or _META.search(code):
        raise ValueError(f"{path} cannot be bundled: {odd[1]}")
    code = _LAZY_IMPORT.sub(lambda match: f'import("../{resolved(match[1])}")', code)
    return _Module(code, imports, _EXPORT.findall(source))
