import random
from pathlib import Path

import pytest
from python_parsers import PARSERS

PIECES = [*b"' \" ` \\ ; /* */ -- $$ % # [ ] { } , : null 1 [] {} \xff".split(), b"\n", b"\r", b" "]


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        added = chance.choice([b"", chance.choice(PIECES), data[other : other + chance.randint(1, 24)]])
        data = data[:at] + added + data[at + chance.choice([0, 1, 8]) :]
    return data


@pytest.mark.parametrize("name", PARSERS)
def test_the_rules_hold_for_broken_input(name):
    check, examples = PARSERS[name]
    chance = random.Random(1)
    found = [file.read_bytes() for file in Path(__file__).with_name("found").glob(f"{name}-*")]

    for data in [*examples, *found, *(mutated(chance.choice(examples), chance) for _ in range(2000))]:
        check(data)
