"""Writes claims.csv and claims-test.csv: made-up insurance claims, of which few are frauds."""

import csv
import random
from pathlib import Path

COLUMNS = ["claim", "kind", "amount", "policy_months", "police_report", "outcome"]
# Only random() is used, since Python promises to keep its numbers for a seed.
draw = random.Random(1).random


def make_claim(number: int) -> list[object]:
    kind = ["collision", "fire", "theft", "water"][int(4 * draw())]
    amount = 100 * (2 + int(100 * draw() ** 2))
    months = 1 + int(60 * draw())
    reported = draw() < 0.6
    risk = 0.005
    if kind == "theft" and not reported:
        risk = 0.3
    if months <= 12 and amount > 5000:
        risk = 0.7
    outcome = "fraud" if draw() < risk else "honest"
    report = "" if draw() < 0.03 else "yes" if reported else "no"
    return [f"C{number:04d}", kind, amount, months, report, outcome]


for name, numbers in (("claims.csv", range(1, 801)), ("claims-test.csv", range(801, 1201))):
    with open(Path(__file__).with_name(name), "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *map(make_claim, numbers)])
