"""For gdb on x86-64: notes the stack at each replacement, and where its new instruction was made."""

import functools
import json
from collections import defaultdict

import gdb

makers = {}
stacks = defaultdict(set)


def register(name):
    return int(gdb.newest_frame().read_register(name))


def word(address):
    return int.from_bytes(gdb.selected_inferior().read_memory(address, 8), "little")


@functools.cache
def function_at(address):
    return gdb.execute(f"info symbol {address - 1}", to_string=True)


def stack():
    frame, names = gdb.newest_frame(), []
    while frame is not None and len(names) < 48 and "PassManager" not in function_at(frame.pc()):
        names.append(function_at(frame.pc()))
        frame = frame.older()
    return names


def name_of(value):
    entry = int(gdb.parse_and_eval(f"((long (*)(long)) 'llvm::Value::getValueName() const')({value})"))
    return bytes(gdb.selected_inferior().read_memory(entry + 16, word(entry))).decode() if entry else ""


class Constructor(gdb.Breakpoint):
    def stop(self):
        makers[register("rdi")] = stack()


class Replacement(gdb.Breakpoint):
    """A value's name is in a map of its context's, which only LLVM's own code can search."""

    def stop(self):
        self.values, self.frames = (register("rdi"), register("rsi")), stack()
        return True


gdb.execute("set pagination off")
gdb.execute("starti", to_string=True)
Constructor("*'llvm::Instruction::Instruction(llvm::Type*, unsigned int, llvm::Use*, unsigned int, "
            "llvm::InsertPosition)'", internal=True)
replacement = Replacement("*'llvm::Value::doRAUW(llvm::Value*, llvm::Value::ReplaceMetadataUses)'",
                          internal=True)
replacement.silent = True
while gdb.execute("continue", to_string=True) is not None and gdb.selected_inferior().pid != 0:
    old, new = replacement.values
    # The new instruction may have taken the name already.
    stacks[name_of(old) or name_of(new)] |= {*replacement.frames, *makers.get(new, [])}
with open("stacks.json", "w") as file:
    json.dump({name: sorted(frames) for name, frames in stacks.items()}, file)
