"""Random structured control flow as SPIR-V assembly, in every form that the rules allow.

Two values flow through the blocks, so each block that has several predecessors has phis.
"""

import itertools
import random

import assembly


class Block:
    def __init__(self, label):
        self.label = label
        self.edges = []  # the predecessor's label, and the values that it brings
        self.phis = []
        self.lines = []

    def text(self):
        phis = [f"{name} = OpPhi %uint " + " ".join(f"{values[n]} {label}"
                                                    for label, values in self.edges)
                for n, name in enumerate(self.phis)]
        return "\n".join([f"{self.label} = OpLabel", *phis, *self.lines])


class Function:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()
        self.block = self.new_block()
        self.blocks = [self.block]
        self.values = ["%argument", "%u1"]
        if self.sequence(4, {}):
            self.leave()

    def name(self):
        return f"%n{next(self.numbers)}"

    def new_block(self):
        return Block(self.name())

    def compute(self, opcode, *operands, kind="%uint"):
        name = self.name()
        self.block.lines.append(f"{name} = {opcode} {kind} {' '.join(operands)}")
        return name

    def choice(self, count):
        scattered = self.compute("OpIMul", self.values[0], f"%u{self.random.getrandbits(32) | 1}")
        return self.compute("OpUMod", self.compute("OpShiftRightLogical", scattered, "%u16"),
                            f"%u{count}")

    def condition(self, count):
        return self.compute("OpIEqual", self.choice(count), "%u0", kind="%bool")

    def end(self, instruction, *targets):
        for target in dict.fromkeys(targets):
            target.edges.append((self.block.label, list(self.values)))
        self.block.lines.append(instruction)

    def jump(self, target):
        self.end(f"OpBranch {target.label}", target)

    def branch(self, condition, *sides):
        if self.random.random() < 0.5:
            condition, sides = self.compute("OpLogicalNot", condition, kind="%bool"), sides[::-1]
        return lambda: self.end(f"OpBranchConditional {condition} {sides[0].label} "
                                f"{sides[1].label}", *sides)

    def enter(self, block):
        """False if nothing leads there."""
        self.block = block
        self.blocks.append(block)
        if not block.edges:
            return False
        self.values = [self.name(), self.name()]
        block.phis = list(self.values)
        return True

    def merge(self, block):
        reached = self.enter(block)
        if not reached:
            self.end("OpUnreachable")
        return reached

    def leave(self):
        self.end("OpReturnValue " + self.compute("OpBitwiseXor", *self.values))

    def sequence(self, depth, exits):
        """False if its end is never reached. `exits` has the blocks that it may leave for."""
        for _ in range(self.random.randint(1, 3)):
            kinds = [self.mix, self.swap] + [self.exit_if] * bool(exits)
            kinds += [self.selection, self.switch, self.loop] * (depth > 0) * (1 + depth // 3)
            if not self.random.choice(kinds)(depth - 1, exits):
                return False
        if not exits or self.random.random() < 0.8:
            return True
        target = self.random.choice([None, *exits.values()])
        self.jump(target) if target else self.leave()
        return False

    def mix(self, depth, exits):
        product = self.compute("OpIMul", self.values[1], f"%u{self.random.randrange(3, 99, 2)}")
        self.values = [self.compute("OpIAdd", product, self.values[0]), self.values[0]]
        return True

    def swap(self, depth, exits):
        self.values = self.values[::-1]
        return True

    def exit_if(self, depth, exits):
        rest = self.new_block()
        self.branch(self.condition(4), self.random.choice(list(exits.values())), rest)()
        return self.enter(rest)

    def arms(self, depth, arms):
        """Each is its first block, its exits, and where its end leads. They stand in any order."""
        start, parts = len(self.blocks), []
        for block, exits, following in arms:
            self.enter(block)
            if self.sequence(depth, exits):
                self.jump(following)
            parts.append(self.blocks[start:])
            del self.blocks[start:]
        self.random.shuffle(parts)
        self.blocks += itertools.chain(*parts)

    def selection(self, depth, exits):
        after = self.new_block()
        sides = [self.new_block(), self.random.choice([after, self.new_block()])]
        finish = self.branch(self.condition(2), *sides)
        self.block.lines.append(f"OpSelectionMerge {after.label} None")
        finish()
        kept = {kind: block for kind, block in exits.items() if kind != "case"}
        self.arms(depth, [(side, {**kept, "if": after}, after) for side in sides if side != after])
        return self.merge(after)

    def switch(self, depth, exits):
        after = self.new_block()
        cases = [self.new_block() for _ in range(self.random.randint(1, 4))]
        default = self.random.choice([after, *cases])
        listed = [case for case in cases if case != default] + [after] * self.random.randint(0, 1)
        numbers = self.random.sample(range(5), len(listed))
        selector = self.choice(6)
        self.block.lines.append(f"OpSelectionMerge {after.label} None")
        self.end(f"OpSwitch {selector} {default.label} " + " ".join(
            f"{number} {case.label}" for number, case in zip(numbers, listed)), default, *listed)
        kept = {kind: block for kind, block in exits.items() if kind in ("break", "continue")}
        ends = [self.random.choice([after, following]) for following in [*cases[1:], after]]
        self.arms(depth, [(case, {**kept, "switch": after, "case": end}, end)
                          for case, end in zip(cases, ends)])
        return self.merge(after)

    def loop(self, depth, exits):
        head, body, latch, after = (self.new_block() for _ in range(4))
        rounds = self.name()
        self.values = [*self.values, "%u0"]
        self.jump(head)
        self.enter(head)
        head.phis.append(rounds)
        is_over = self.compute("OpUGreaterThanEqual", rounds, "%u2", kind="%bool")
        tests_first = self.random.random() < 0.5
        finish = self.branch(is_over, after, body) if tests_first else lambda: self.jump(body)
        head.lines.append(f"OpLoopMerge {after.label} {latch.label} None")
        finish()
        self.arms(depth, [(body, {"break": after, "continue": latch}, latch)])
        if self.enter(latch):
            self.values = [*self.values, self.compute("OpIAdd", rounds, "%u1")]
            self.jump(head) if tests_first else self.branch(is_over, after, head)()
        else:
            self.values = ["%u0"] * 3
            self.jump(head)
        return self.merge(after)


def module(seed):
    blocks = "\n".join(block.text() for block in Function(seed).blocks)
    return assembly.module(
        "%value = OpFunctionCall %uint %flow %i",
        declarations="%mapping = OpTypeFunction %uint %uint",
        functions="%flow = OpFunction %uint None %mapping\n"
                  f"%argument = OpFunctionParameter %uint\n{blocks}\nOpFunctionEnd")
