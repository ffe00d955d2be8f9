"""GLSL's scalar, vector and matrix types."""

from typing import NamedTuple

# In the order of implicit conversion: each kind's vector prefix and width.
KINDS = {
    "bool": ("b", 32), "int8_t": ("i8", 8), "uint8_t": ("u8", 8), "int16_t": ("i16", 16),
    "uint16_t": ("u16", 16), "int": ("i", 32), "uint": ("u", 32), "int64_t": ("i64", 64),
    "uint64_t": ("u64", 64), "float16_t": ("f16", 16), "float": ("", 32), "double": ("d", 64),
}


class Type(NamedTuple):
    kind: str
    length: int = 1
    columns: int = 1

    def __str__(self):
        prefix = KINDS[self.kind][0]
        if self.columns > 1:
            return f"{prefix}mat{self.columns}x{self.length}"
        return f"{prefix}vec{self.length}" if self.length > 1 else self.kind

    @property
    def bits(self):
        return KINDS[self.kind][1]


BY_NAME = {str(Type(kind, length)): Type(kind, length) for kind in KINDS for length in range(1, 5)}
