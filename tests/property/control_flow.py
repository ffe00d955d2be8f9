"""Random control flow, judged both by the host model and by an interpreter."""

import itertools
import random

from statements import (STATE, VARIABLES, Assign, Block, Call, Function, If, Jump, Loop,
                        ShortCircuit, Switch, Test, let)

INPUTS = [(n * 2654435761 % 2 ** 32, (n + 7) ** 7 % 2 ** 32) for n in range(32)]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count(1)
        self.functions = []
        self.statements_left = self.calls_left = 0

    def value(self, counters, depth=2):
        if depth == 0:
            return self.random.choice([*VARIABLES, *VARIABLES, *counters])
        left = self.value(counters, depth - 1)
        if self.random.random() < 0.4:
            return left, self.random.choice(["+", "*", ">>"]), self.random.randrange(1, 12, 2)
        return left, self.random.choice("+-^"), self.value(counters, 0)

    def remainder(self, counters, divisor):
        return self.value(counters, 1), "%", divisor

    def condition(self, counters, depth=2):
        if depth > 0 and self.random.random() < 0.3:
            first, mark = self.condition(counters, depth - 1), self.random.choice(["&&", "||"])
            return ShortCircuit(first, mark, self.condition(counters, depth - 1))
        if self.functions and self.calls_left > 0 and self.random.random() < 0.4:
            self.calls_left -= 1
            return Call(self.random.choice(self.functions), self.random.choice(VARIABLES),
                        self.value(counters, 1))
        return Test((self.remainder(counters, self.random.choice([3, 5])),
                     self.random.choice(["<", "!=", "!=", "=="]), self.random.choice([1, 2])))

    def block(self, counters, jumps, jump_chance):
        statements = [self.statement(counters, jumps) for _ in range(self.random.randint(1, 2))]
        if self.random.random() < jump_chance:
            statements.append(Jump(self.random.choice(jumps), self.value(counters, 1)))
        return Block(statements)

    def branch(self, counters, jumps):
        condition, then = self.condition(counters), self.block(counters, jumps, 0.5)
        has_else = self.random.random() < 0.5
        return If(condition, then, self.block(counters, jumps, 0.2) if has_else else Block([]))

    def switch(self, counters, jumps):
        labels = self.random.sample([None, None, 0, 1, 2, 3, 4], self.random.randint(2, 4))
        labels = list(dict.fromkeys(labels))
        arms = [self.block(counters, [*jumps, "break", "break"], 0.5) for _ in labels]
        if len(arms) > 1 and self.random.random() < 0.3:
            arms[0] = Block([])
        return Switch(self.remainder(counters, 5), labels, arms)

    def loop(self, counters, _):
        form = self.random.choice(list(Loop.FORMS))
        rounds = self.remainder(counters, 4), "+", int(form == "do" or self.random.random() < 0.7)
        counter = f"k{next(self.numbers)}"
        inner = [*counters, counter]
        jumps = ["return", "break", "continue", "continue"]
        body = self.block(inner, jumps, 0.1)
        # A jump shows most when there is something after it to skip.
        if self.random.random() < 0.7:
            jump = Block([Jump(self.random.choice(jumps), self.value(inner, 1))])
            body.statements.insert(0, If(self.condition(inner, 0), jump, Block([])))
        mostly = Test((self.remainder(inner, 5), "!=", 0))
        condition = ShortCircuit(self.condition(inner, 1), "||", mostly)
        return Loop(form, counter, rounds, self.random.choice([condition, mostly]), body)

    def statement(self, counters, jumps):
        if self.statements_left > 0 and self.random.random() < 0.7:
            self.statements_left -= 1
            forms = [self.branch, self.branch, self.switch, self.loop, self.loop]
            return self.random.choice(forms)(counters, jumps)
        return Assign(self.random.choice(VARIABLES), self.value(counters), next(self.numbers))

    def function(self, name, size):
        self.statements_left, self.calls_left = size, 2
        statements = []
        while self.statements_left > 0:
            statements.append(self.statement([], ["return"]))
        body = Block([*statements, Jump("return", (("a", "+", "b"), "^", "c"))])
        self.functions.append(Function(name, body))
        return self.functions[-1]


def spec(seeds, _):
    lines, calls, by_model, by_interpreter = ["uint trace;"], [], {}, {}
    for seed in seeds:
        name = f"seed{seed}"
        generator = Generator(seed)
        for number in range(generator.random.randint(0, 2)):
            generator.function(f"{name}_helper{number}", 1)
        program = generator.function(name, generator.random.randint(3, 6))
        lines += [line for function in generator.functions for line in function.glsl()]
        calls += [f"    trace = 0u; a = inputs[i].x; result = {name}(a, inputs[i].y);",
                  f"    modelled[i].{name} = interpreted[i].{name} = result + 3u * a + 5u * trace;"]
        by_model[name] = let(program.model("inputs[i].x", "inputs[i].y", "0u"),
                             "State(s.result + 3u * s.a + 5u * s.trace, 0, 0, 0, 0, 0)") + ".a"
        ends = (program.run(a, b, 0) for a, b in INPUTS)
        digests = ((end["result"] + 3 * end["a"] + 5 * end["trace"]) % 2 ** 32 for end in ends)
        by_interpreter[name] = f"uint[]({', '.join(f'{digest}u' for digest in digests)})[i]"
    return {
        "about": "Random control flow gives what the host model and an interpreter both say.",
        "local": len(INPUTS),
        "types": {"State": dict.fromkeys(STATE, "uint"),
                  "Results": dict.fromkeys(by_model, "uint")},
        "buffers": {
            "inputs": {"type": "uvec2", "init": [list(pair) for pair in INPUTS]},
            "modelled": {"type": "Results", "expect": by_model},
            "interpreted": {"type": "Results", "expect": by_interpreter},
        },
        "kernel": "\n".join([*lines, "void main() {", "    uint i = invocation_index(), a, result;",
                             *calls, "}\n"]),
    }
