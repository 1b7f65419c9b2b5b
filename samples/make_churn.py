"""Writes churn.csv: made-up renewals of a subscription, several for each customer, of which few are lost."""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

COLUMNS = ["customer", "joined", "renewal", "plan", "monthly_fee", "visits", "complaints", "outcome"]
FEES = {"basic": 9, "family": 19, "premium": 29}
FIRST_DAY = date(2021, 1, 1)
LAST_DAY = date(2024, 12, 31)
OFFER_BEGAN = date(2023, 3, 1)
TERM = timedelta(days=182)
# Only random() is used, since Python promises to keep its numbers for a seed.
draw = random.Random(1).random


def risk_of_leaving(joined: date, plan: str, visits: int, complaints: int) -> float:
    if complaints >= 2 and plan == "premium":
        return 0.6
    if visits <= 3:
        return 0.55 if joined >= OFFER_BEGAN else 0.08
    return 0.015


def make_renewals(number: int) -> Iterator[list[object]]:
    """One customer's rows, until they leave or the records end."""
    joined = FIRST_DAY + timedelta(days=int(1270 * draw()))
    plan = list(FEES)[int(3 * draw())]
    fee = f"${FEES[plan] + int(12 * draw()) / 2:.2f}"
    keenness = 5 + 30 * draw()
    renewal = joined + TERM
    while renewal <= LAST_DAY:
        visits = int(keenness * draw())
        complaints = int(3 * draw() ** 3)
        has_left = draw() < risk_of_leaving(joined, plan, visits, complaints)
        recorded = "" if draw() < 0.03 else visits
        outcome = "left" if has_left else "stayed"
        yield [f"K{number:03d}", joined, renewal, plan, fee, recorded, complaints, outcome]
        if has_left:
            return
        renewal += TERM


with open(Path(__file__).with_name("churn.csv"), "w", encoding="utf-8", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    for customer in range(1, 401):
        writer.writerows(make_renewals(customer))
