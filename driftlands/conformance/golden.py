"""Golden bytes for every layout, with their meaning. Both are made from the schema, by no codec."""

import random
import struct
from typing import Any

from transport.schema import FAMILIES

_SAMPLES = 4
_AWKWARD_TEXT = "\ufeffé🌊"  # a byte order mark is a character like any other
_EXACT_IN_A_DOUBLE = 2**53


def golden_records(schema: dict[str, Any]) -> list[dict[str, Any]]:
    """A layout's first sample is as long as it can be, and its second as short."""
    return [
        {
            "family": family,
            "name": layout["name"],
            "kind": layout["kind"],
            "bytes": data.hex(),
            "fields": fields,
        }
        for family in FAMILIES
        for layout in schema[family]
        for turn in range(_SAMPLES)
        for fields, data in [_Sampler(schema["enums"], layout["name"], turn).struct(layout)]
    ]


class _Sampler:
    """Each method gives a value, and its bytes."""

    def __init__(self, enums: dict[str, dict[str, int]], name: str, turn: int) -> None:
        self._enums, self._turn, self._dice = enums, turn, random.Random(f"{name} {turn}")

    def struct(self, layout: dict[str, Any]) -> tuple[dict[str, Any], bytes]:
        samples = {field["name"]: self._field(field) for field in layout["fields"]}
        values = {name: value for name, (value, _) in samples.items()}
        return values, b"".join(data for _, data in samples.values())

    def _field(self, field: dict[str, Any]) -> tuple[Any, bytes]:
        limit = field.get("limit", 0)
        length = {0: limit, 1: 0}.get(self._turn, self._dice.randint(0, min(limit, 32)))
        count = bytes([length]) if field.get("counted", field["type"] == "list") else b""
        match field["type"]:
            case "struct":
                return self.struct(field)
            case "list":
                samples = [self._field(field["of"]) for _ in range(length)]
                return [each for each, _ in samples], count + b"".join(data for _, data in samples)
            case "text":
                repeats, rest = divmod(length, len(_AWKWARD_TEXT.encode()))
                text = _AWKWARD_TEXT * repeats + "x" * rest
                return text, count + text.encode()
            case "bytes" | "raw":
                data = self._dice.randbytes(field.get("size", length))
                return data.hex(), count + data
        return self._number(field)

    def _number(self, field: dict[str, Any]) -> tuple[Any, bytes]:
        if field["type"] == "bool":
            return bool(self._turn % 2), bytes([self._turn % 2])
        if field["type"] == "f32":
            data = struct.pack("<f", self._dice.uniform(-500, 500))
            return struct.unpack("<f", data)[0], data
        bits, signed = int(field["type"][1:]), field["type"][0] == "i"
        span = min(1 << bits, _EXACT_IN_A_DOUBLE)
        least, most = -span // 2 * signed, span // (1 + signed) - 1
        whole = {0: most, 1: least}.get(self._turn, self._dice.randint(least, most))
        if "enum" in field:
            whole = self._dice.choice(list(self._enums[field["enum"]].values()))
        value = whole / field["scale"] if "scale" in field else whole
        return value, whole.to_bytes(bits // 8, "little", signed=signed)
