"""A small language of uint statements, each with three meanings that are written independently.

`glsl` gives its lines in a kernel, `run` interprets it, and `model` gives a model expression from
the State `s` before it to the State after it.
"""

import operator
from dataclasses import dataclass

VARIABLES = ("a", "b", "c")
STATE = (*VARIABLES, "trace", "flow", "result")
FLOWS = {"break": "1u", "continue": "2u", "return": "3u"}
OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "^": operator.xor, "|": operator.or_,
    ">>": operator.rshift, "%": operator.mod, "<": operator.lt, "==": operator.eq,
    "!=": operator.ne,
}


def text(value, prefix=""):
    """A value is a number, a name, or a tuple of an operator between two values."""
    if isinstance(value, int):
        return f"{value}u"
    if isinstance(value, str):
        return prefix + value if value in STATE else value
    return f"({text(value[0], prefix)} {value[1]} {text(value[2], prefix)})"


def evaluate(value, names):
    if isinstance(value, tuple):
        return OPERATORS[value[1]](evaluate(value[0], names), evaluate(value[2], names)) % 2 ** 32
    return names[value] if isinstance(value, str) else value


def state(base="s", **changes):
    return f"State({', '.join(changes.get(name, f'{base}.{name}') for name in STATE)})"


def let(value, body, name="s"):
    return f"fold(once, 0, 1, {name}, {value}, {body})"


def absorb(jump, model):
    return let(model, state(flow=f"s.flow == {FLOWS[jump]} ? 0u : s.flow"))


def indent(lines):
    return ["    " + line for line in lines]


# Conditions. `run` returns the truth, and `model` leaves it in s.result.

@dataclass
class Test:
    value: tuple

    def glsl(self):
        return text(self.value)

    def run(self, names):
        return evaluate(self.value, names)

    def model(self):
        return state(result=f"uint{text(self.value, 's.')}")


@dataclass
class ShortCircuit:
    first: object
    mark: str
    second: object

    def glsl(self):
        return f"({self.first.glsl()} {self.mark} {self.second.glsl()})"

    def run(self, names):
        if self.mark == "&&":
            return self.first.run(names) and self.second.run(names)
        return self.first.run(names) or self.second.run(names)

    def model(self):
        undecided = "1u" if self.mark == "&&" else "0u"
        return let(self.first.model(), f"s.result == {undecided} ? {self.second.model()} : s")


@dataclass
class Call:
    """Whether a function, which changes the variable that it is given, returns an odd number."""
    function: "Function"
    variable: str
    value: object

    def glsl(self):
        return f"bool({self.function.name}({self.variable}, {text(self.value)}) & 1u)"

    def run(self, names):
        inner = self.function.run(names[self.variable], evaluate(self.value, names), names["trace"])
        names.update({self.variable: inner["a"], "trace": inner["trace"]})
        return inner["result"] % 2

    def model(self):
        inner = self.function.model(f"s.{self.variable}", text(self.value, "s."), "s.trace")
        after = state(**{self.variable: "inner.a"}, trace="inner.trace", result="inner.result % 2u")
        return let(inner, after, "inner")


# Statements. `run` returns the jump that leaves the statement, if any.

@dataclass
class Assign:
    """It leaves a mark in the trace too, so that every path taken shows in the result."""
    variable: str
    value: object
    mark: int

    def glsl(self):
        return [f"{self.variable} = {text(self.value)}; trace = trace * 31u + {self.mark}u;"]

    def run(self, names):
        names[self.variable] = evaluate(self.value, names)
        names["trace"] = (names["trace"] * 31 + self.mark) % 2 ** 32

    def model(self):
        return state(**{self.variable: text(self.value, "s.")},
                     trace=f"s.trace * 31u + {self.mark}u")


@dataclass
class Jump:
    word: str
    value: object = 0

    def glsl(self):
        return [f"return {text(self.value)};" if self.word == "return" else f"{self.word};"]

    def run(self, names):
        names["result"] = evaluate(self.value, names)
        return self.word

    def model(self):
        return state(flow=FLOWS[self.word], result=text(self.value, "s."))


@dataclass
class Block:
    statements: list

    def glsl(self):
        return indent(line for statement in self.statements for line in statement.glsl())

    def run(self, names):
        return next(filter(None, (statement.run(names) for statement in self.statements)), None)

    def model(self):
        model = self.statements[0].model() if self.statements else "s"
        for statement in self.statements[1:]:
            model = let(model, f"s.flow == 0u ? {statement.model()} : s")
        return model


@dataclass
class If:
    condition: object
    then: Block
    otherwise: Block

    def glsl(self):
        rest = ["} else {", *self.otherwise.glsl()] if self.otherwise.statements else []
        return [f"if ({self.condition.glsl()}) {{", *self.then.glsl(), *rest, "}"]

    def run(self, names):
        return (self.then if self.condition.run(names) else self.otherwise).run(names)

    def model(self):
        return let(self.condition.model(),
                   f"s.result == 1u ? {self.then.model()} : {self.otherwise.model()}")


@dataclass
class Switch:
    selector: object
    labels: list  # of each arm: a number, or None for the default
    arms: list

    def glsl(self):
        lines = [f"switch ({text(self.selector)}) {{"]
        for label, arm in zip(self.labels, self.arms):
            lines += ["default:" if label is None else f"case {label}u:", *arm.glsl()]
        return lines + ["}"]

    def run(self, names):
        for label in (evaluate(self.selector, names), None):
            if label in self.labels:
                jump = Block(self.arms[self.labels.index(label):]).run(names)
                return None if jump == "break" else jump

    def model(self):
        entry = str([*self.labels, None].index(None))
        model = "s"
        for place, (label, arm) in enumerate(zip(self.labels, self.arms)):
            if label is not None:
                entry = f"{text(self.selector, 's.')} == {label}u ? {place} : {entry}"
            model = let(model, f"s.flow == 0u && entry <= {place} ? {arm.model()} : s")
        # A fold's counter can hold the entry while its accumulator holds the state.
        return absorb("break", f"fold(entry, {entry}, ({entry}) + 1, s, s, {model})")


@dataclass
class Loop:
    """At most `rounds` rounds, while the condition holds. A "do" tests it after each round."""
    form: str
    counter: str
    rounds: object
    condition: object
    body: Block

    FORMS = {
        "for": ("for (uint {k} = 0u, {k}_end = {n}; {k} < {k}_end && {test}; {k}++) {{", "}}"),
        "while": ("uint {k} = ~0u, {k}_end = {n}; while (++{k} < {k}_end && {test}) {{", "}}"),
        "do": ("uint {k} = 0u, {k}_end = {n}; do {{", "}} while ({test} && ++{k} < {k}_end);"),
        "endless": ("for (uint {k} = 0u, {k}_end = {n};; {k}++) {{ "
                    "if ({k} == {k}_end || !{test}) break;", "}}"),
    }

    def glsl(self):
        head, tail = (part.format(k=self.counter, n=text(self.rounds), test=self.condition.glsl())
                      for part in self.FORMS[self.form])
        return [head, *self.body.glsl(), tail]

    def run(self, names):
        for names[self.counter] in range(evaluate(self.rounds, names)):
            if self.form != "do" and not self.condition.run(names):
                break
            jump = self.body.run(names)
            if jump == "return":
                return jump
            if jump == "break" or (self.form == "do" and not self.condition.run(names)):
                break

    def model(self):
        test = If(self.condition, Block([]), Block([Jump("break")])).model()
        body = absorb("continue", self.body.model())
        first, second = (body, test) if self.form == "do" else (test, body)
        one_round = f"s.flow == 0u ? {let(first, f's.flow == 0u ? {second} : s')} : s"
        rounds = text(self.rounds, "s.")
        return absorb("break", f"fold({self.counter}, 0u, {rounds}, s, s, {one_round})")


@dataclass
class Function:
    name: str
    body: Block

    def glsl(self):
        return [f"uint {self.name}(inout uint a, uint b) {{", "    uint c = a ^ b;",
                *self.body.glsl(), "}"]

    def run(self, a, b, trace):
        names = {"a": a, "b": b, "c": a ^ b, "trace": trace}
        self.body.run(names)
        return names

    def model(self, a, b, trace):
        return let(f"State({a}, {b}, {a} ^ {b}, {trace}, 0u, 0u)", self.body.model())
