#!/usr/bin/env python3
"""Checks `--dialect avrae` against the `avrae/d20` library, which must be importable, on random small rolls.

The library's exact odds come from running it once for every way in which its dice can fall.
"""

import argparse
import collections
import json
import random
import subprocess
import sys
from fractions import Fraction
from unittest import mock

import d20


class TooMany(Exception):
    pass


def their_odds(text):
    """The chance of each total, or None if some fall of the dice is an error."""
    odds, pending, runs = collections.Counter(), [[]], 0
    while pending:
        script, sizes, runs = pending.pop(), [], runs + 1

        def fall(size):
            if len(sizes) > 10 or runs > 3000:
                raise TooMany()
            if len(sizes) == len(script):
                pending.extend(script + [face] for face in range(1, size))
                script.append(0)
            sizes.append(size)
            return script[len(sizes) - 1]

        try:
            with mock.patch("random.randrange", fall):
                total = d20.roll(text).total
        except d20.RollError:
            return None
        chance = Fraction(1)
        for size in sizes:
            chance /= size
        odds[total] += chance
    return dict(odds)


def our_odds(devdice, text):
    done = subprocess.run([devdice, "stats", "--dialect", "avrae", "--json", "--", text], capture_output=True)
    if done.returncode != 0:
        return None
    result = json.loads(done.stdout)["results"][0]
    return {row["value"]: Fraction(int(row["weight"]), int(result["denominator"])) for row in result["outcomes"]}


def random_roll(rng, depth):
    def operations(verbs):
        chosen = [rng.choice(verbs) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))]
        return "".join(verb + ("" if verb[0] == "m" else rng.choice(["", "h", "l", "<", ">"])) + str(rng.randint(0, 3))
                       for verb in chosen)

    def rank_explosion():  # An explosion by face has no end, so it could not be listed.
        return rng.choice(["eh1", "el1", "eh2", "eh1el1"]) if rng.randrange(8) == 0 else ""

    kind = rng.randrange(7 if depth else 3)
    if kind == 0:
        return rng.choice(["0", "1", "2", "3", "0.5", "1.25"])  # These and their quotients by 2 and 4 are exact floats.
    if kind < 3:
        dice = f"{rng.randint(0, 3)}d{rng.randint(2, 4)}"
        return dice + operations(["k", "k", "p", "p", "ro", "ra", "mi", "ma"]) + rank_explosion()
    if kind == 3:
        return "(" + ", ".join(random_roll(rng, depth - 1) for _ in range(rng.randint(1, 3))) + ")" + operations("kp")
    if kind == 4:
        return rng.choice("-+") + random_roll(rng, depth - 1) + " / " + rng.choice(["2", "4", "d2", "(d2 - 3)"])
    sign = rng.choice(["+", "-", "*", "//", "%", "<", ">=", "==", "!="])
    return f"{random_roll(rng, depth - 1)} {sign} {random_roll(rng, depth - 1)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devdice", help="the path of devdice")
    parser.add_argument("--rolls", type=int, default=2000)
    options = parser.parse_args()
    rng, tally = random.Random(1), collections.Counter()
    for _ in range(options.rolls):
        text = random_roll(rng, 2)
        try:
            verdict = "agree" if their_odds(text) == our_odds(options.devdice, text) else "differ"
        except TooMany:
            verdict = "are too large to list"
        tally[verdict] += 1
        if verdict == "differ":
            print(text, file=sys.stderr)
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    return int(tally["differ"] > 0)


if __name__ == "__main__":
    sys.exit(main())
