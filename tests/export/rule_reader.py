"""Applies exported rules to a case, knowing nothing but their text."""

import json
import re

import numpy as np

f32 = np.float32
NAME = r'"(?:[^"\\]|\\.)*"|[\w.+-]+'
GROUP = rf"\{{(?:{NAME}|, )*?\}}".replace(r"[\w.+-]+", r"[\w.+-]")
CONDITION = re.compile(
    rf"({NAME}) (<=|>|=|in) ({GROUP}|{NAME})(?: soft from (\S+) to (\S+))?"
    rf"  \[unknown(?: or in ({GROUP}))?: ([^/]+)(?:/(\S+))?\]"
)


def names(text):
    return [json.loads(name) if name.startswith('"') else name for name in re.findall(NAME, text or "")]


class Rules:
    def __init__(self, text):
        self.values, self.rules, contexts = {}, [], {}
        for line in text.split("\n"):
            if line.startswith("classes: "):
                self.classes = names(line.removeprefix("classes: "))
                self.costs = dict.fromkeys(self.classes, 1)
            elif line.startswith("costs: "):
                costs = map(float, names(line.removeprefix("costs: ")))
                self.costs = dict(zip(self.classes, costs, strict=True))
            elif line.startswith("values of "):
                name, *values = names(line.removeprefix("values of "))
                self.values[name] = values
            elif line.startswith(("rule ", "context ")):
                conditions = contexts[line] = []
            elif line.startswith(("  if  ", "  and ")):
                conditions += contexts.get(line[7:]) or [CONDITION.fullmatch(line[7:]).groups()]
            elif line.startswith("  then "):
                verdict, mix = re.fullmatch(rf"  then (?:{NAME}) = ({NAME})  \[(.*)\]", line).groups()
                self.rules.append(
                    (conditions, names(verdict)[0], re.findall(rf"({NAME}) ([\d.e+-]+)/([^,]+)", mix))
                )

    def predict(self, case):
        sums = dict.fromkeys(self.classes, f32(0))
        for conditions, verdict, mix in self.rules:
            weight = f32(1)
            for condition in conditions:
                weight = weight and self.meet(weight, case, *condition)
            parts = {names(name)[0]: f32(part) * f32(self.costs[names(name)[0]]) for name, part, _ in mix}
            for name, part in parts.items():
                whole = f32(mix[0][2]) if set(self.costs.values()) == {1} else sum(parts.values())
                sums[name] += weight * part / whole
            if not mix:
                sums[verdict] += weight
        return max(sums, key=sums.get)

    def meet(self, weight, case, attribute, operator, wanted, lower, upper, shared, part, whole):
        (attribute,) = names(attribute)
        value = case[attribute]
        if value is None or value in names(shared) or value not in self.values.get(attribute, [value]):
            return weight * f32(part) / f32(whole or 1)
        if operator in ("=", "in"):
            return weight * f32(value in names(wanted))
        x, t, low, high = (float(f32(n)) for n in (value, wanted, lower or wanted, upper or wanted))
        if x <= t:
            share = f32(1 if x <= low else 1 - 0.5 * (x - low) / (t - low + 0.001))
        else:
            share = f32(0 if x >= high else 0.5 - 0.5 * (x - t) / (high - t + 0.001))
        return weight * (share if operator == "<=" else 1 - share)
