"""Writes songs.arff and songs.xml beside this script: 400 imaginary songs with five synthetic labels.

The labels follow the rules below, blurred by chance. `party` depends on other labels alone,
which is what a classifier chain can use and binary relevance cannot.
"""

import random
from pathlib import Path

CASES = 400
NUMBERS = ("tempo", "loudness", "brightness", "acoustic", "minutes")
WORDS = {"mode": ("major", "minor"), "lead": ("voice", "guitar", "piano", "synth")}
LABELS = ("energetic", "happy", "calm", "sad", "party")


def song(chance):
    """`chance` is `Random.random`, the one method whose stream Python promises to keep."""

    def blur():
        return 0.3 * (chance() + chance() - 1)

    pace, volume, brightness, acoustic, length = (chance() for _ in NUMBERS)
    mode, lead = (values[int(chance() * len(values))] for values in WORDS.values())
    energetic = 0.6 * pace + 0.4 * volume + blur() > 0.5
    happy = brightness + 0.3 * (mode == "major") + blur() > 0.6
    calm = not energetic and acoustic + 0.3 * (lead == "piano") + blur() > 0.4
    sad = not happy and pace + blur() < 0.65
    party = energetic and happy
    numbers = (60 + 120 * pace, -30 + 27 * volume, 100 * brightness, 100 * acoustic, 2 + 5 * length)
    labels = (energetic, happy, calm, sad, party)
    return [*(f"{number:.1f}" for number in numbers), mode, lead, *(str(int(label)) for label in labels)]


def arff_text():
    chance = random.Random(45).random
    lines = [
        "% Synthetic: make_songs.py wrote every value and label. No real song is described.",
        "@relation songs",
        *(f"@attribute {name} numeric" for name in NUMBERS),
        *(f"@attribute {name} {{{','.join(values)}}}" for name, values in WORDS.items()),
        *(f"@attribute {name} {{0,1}}" for name in LABELS),
        "@data",
        *(",".join(song(chance)) for _ in range(CASES)),
    ]
    return "\n".join(lines) + "\n"


def xml_text():
    labels = "".join(f'  <label name="{name}"/>\n' for name in LABELS)
    opening = '<?xml version="1.0" encoding="utf-8"?>\n<labels xmlns="http://mulan.sourceforge.net/labels">'
    return f"{opening}\n{labels}</labels>\n"


if __name__ == "__main__":
    folder = Path(__file__).parent
    (folder / "songs.arff").write_bytes(arff_text().encode())
    (folder / "songs.xml").write_bytes(xml_text().encode())
