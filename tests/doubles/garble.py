"""garble.py SEED HOST COMMAND..: a transport that alters, drops and repeats the messages of the host that ends in 2."""

import json
import os
import random
import subprocess
import sys

seed, host, *command = sys.argv[1:]
if not host.endswith("2"):
    os.execvp(command[0], command)

NUMBERS = [-1, 0, 1, 2, 7, -(2**31), 2**31 - 1, 2**63 - 1, 2**64 - 1]
TEXTS = ["", " ", "/", "../../x", "%1%9", "<b>\x1b[2J", "1.2.3.4/999", "x" * 70000]
harshness = random.Random(seed).choice([0.01, 0.05, 0.2])


def garbled(value, dice):
    if isinstance(value, dict):
        return {key: garbled(item, dice) for key, item in value.items()}
    if isinstance(value, list):
        items = [garbled(item, dice) for item in value]
        return dice.choice([[], items[:-1], items * 3]) if dice.random() < harshness * 2 else items
    if dice.random() >= harshness:
        return value
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return dice.choice(TEXTS)
    return dice.choice([0.0, -1.5, 1e-320, 1e308] if isinstance(value, float) else NUMBERS)


# Each kind of message has dice of its own, so that a seed does the same whenever the heartbeats fall.
dice_of = {}
with subprocess.Popen(command, stdout=subprocess.PIPE) as agent:
    for line in agent.stdout:
        if line.startswith(b'{"'):
            message = json.loads(line)
            kind = next(iter(message))
            dice = dice_of.setdefault(kind, random.Random(seed + kind))
            line = (json.dumps(garbled(message, dice)) + "\n").encode()
            line *= dice.choice([0, 2, 3]) if dice.random() < harshness / 2 else 1
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
