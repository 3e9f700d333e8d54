"""Shader nodes written as formulas: arithmetic on a `Term` adds the Math or Vector Math node that does it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .drivers import Variable, drive
from .nodes import Graph

MADE_FROM = "_planetfall_made_from"


@dataclass(frozen=True)
class Term:
    """An output socket: a number, or a vector or colour."""

    shader: "Shader"
    socket: Any

    def __add__(self, other: Any) -> "Term":
        return self.shader.do("ADD", self, other)

    def __sub__(self, other: Any) -> "Term":
        return self.shader.do("SUBTRACT", self, other)

    def __rsub__(self, other: Any) -> "Term":
        return self.shader.do("SUBTRACT", other, self)

    def __mul__(self, other: Any) -> "Term":
        return self.shader.do("MULTIPLY", self, other)

    def __truediv__(self, other: Any) -> "Term":
        return self.shader.do("DIVIDE", self, other)

    def __rtruediv__(self, other: Any) -> "Term":
        return self.shader.do("DIVIDE", other, self)

    def __pow__(self, other: Any) -> "Term":
        return self.shader.do("POWER", self, other)

    def __rpow__(self, other: Any) -> "Term":
        return self.shader.do("POWER", other, self)

    def __matmul__(self, other: Any) -> "Term":
        return self.shader.do("DOT_PRODUCT", self, other)

    __radd__, __rmul__ = __add__, __mul__

    def scaled(self, factor: Any, plus: Any) -> "Term":
        """`self * factor + plus`, in one node."""
        return self.shader.do("MULTIPLY_ADD", self, factor, plus)

    def at_least(self, least: Any) -> "Term":
        return self.shader.do("MAXIMUM", self, least)

    def at_most(self, most: Any) -> "Term":
        return self.shader.do("MINIMUM", self, most)

    def unit(self) -> "Term":
        return self.shader.do("NORMALIZE", self)

    def length(self) -> "Term":
        return self.shader.do("LENGTH", self)

    def step(self, start: Any, end: Any, low: Any = 0.0, high: Any = 1.0) -> "Term":
        """Smoothly from `low` at `start` to `high` at `end`."""
        return Term(self.shader, self.shader.ramp(*map(_plain, (self, start, end, low, high))))

    def mix(self, at_zero: Any, at_one: Any) -> "Term":
        if not (_is_vector(at_zero) or _is_vector(at_one)):
            return self.shader.add("Mix", {0: self, 2: at_zero, 3: at_one}, data_type="FLOAT")[0]
        return self.shader.add("Mix", {0: self, 4: _as_vector(at_zero), 5: _as_vector(at_one)}, data_type="VECTOR")[1]

    def xyz(self) -> tuple["Term", "Term", "Term"]:
        parts = self.shader.add("SeparateXYZ", {0: self})
        return parts[0], parts[1], parts[2]

    def turned(self, angle: Any) -> "Term":
        """Anticlockwise about Z."""
        return self.shader.add("VectorRotate", {"Vector": self, "Angle": angle}, rotation_type="Z_AXIS")[0]


@dataclass(frozen=True)
class Outputs:
    shader: "Shader"
    node: Any

    def __getitem__(self, key: str | int) -> Term:
        return Term(self.shader, self.node.outputs[key])


class Shader(Graph):
    def add(self, kind: str, inputs: dict[Any, Any] | None = None, **properties: Any) -> Outputs:
        plain = {key: _plain(value) for key, value in (inputs or {}).items()}
        return Outputs(self, self.node(kind, plain, **properties))

    def do(self, operation: str, *values: Any) -> Term:
        if any(map(_is_vector, values)):
            return Term(self, self.vector(operation, *(_plain(_as_vector(value)) for value in values)))
        return Term(self, self.math(operation, *map(_plain, values)))

    def combine(self, *xyz: Any) -> Term:
        return self.add("CombineXYZ", dict(enumerate(xyz)))[0]

    def driven(self, label: str, *sources: Variable) -> Term:
        """A number that follows one property, or a vector that follows three."""
        made = self.add("Value" if len(sources) == 1 else "CombineXYZ", label=label)
        for socket, source in zip(made.node.inputs or made.node.outputs, sources, strict=True):
            drive(socket, "default_value", -1, "value", value=source)
        return made[0]

    def choose(self, which: Term, at_zero: Term, at_one: Term) -> Term:
        """Between two shaders. Where `which` is exactly 0 or 1, Cycles skips the nodes that only the other needs."""
        return self.add("MixShader", {0: which, 1: at_zero, 2: at_one})[0]


def is_current(owner: Any, made_from: str, targets: set[Any]) -> bool:
    """Whether a material or world was made from this, and its drivers still read none but these objects."""
    animation = owner.node_tree and owner.node_tree.animation_data
    read = {v.targets[0].id for curve in (animation.drivers if animation else ()) for v in curve.driver.variables}
    return bool(owner.get(MADE_FROM) == made_from and read <= targets)


def _is_vector(value: Any) -> bool:
    return value.socket.type != "VALUE" if isinstance(value, Term) else bool(np.ndim(value))


def _as_vector(value: Any) -> Any:
    """Blender spreads a linked number over a vector by itself, but not a constant one."""
    return value if isinstance(value, Term) or np.ndim(value) else (value,) * 3


def _plain(value: Any) -> Any:
    return value.socket if isinstance(value, Term) else value.tolist() if isinstance(value, np.ndarray) else value
