"""Ways to damage a valid file. Each takes its content and a random generator."""

import hashlib
import json
import re
import struct

TOKENS = [
    *(bytes([byte]) for byte in b",;\t|\\.:?\"'{}%@ \n\r\0\x1a\x1b\x85\xa0\xff-+e0"),
    *(b"1e39", b"-0", b"1e-60", b"3.4028235e38", b"16777217", b"0.30000001192092896", b"9" * 30, b"007"),
    *(b"1,5", b"1.200", b"nan", b"inf", b"NA", b"32768", b"4294967296", b'""', b",\n", b"\\\n", b". "),
    *(b"continuous", b"ignore", b"discrete 2", b":=", b"[ordered]", b"sep=;\n", b"@data", b"@attribute"),
    *(b"string", b"{0}", b"{1e38}", b"{0 ?}", b"<label>", b"&a;", b"<!DOCTYPE a>", b"<![CDATA["),
    *(character.encode() for character in "\ufeff\xa0\u2028\u2212é\u0663²\U0001f333"),
]
NUMBERS = [0, 1, 2, 3, -1, -2, 7, 255, 32767, -32768]
REALS = [0.0, -0.0, -1.0, 0.5, 1e-45, 3.4e38, -3.4e38, float("inf"), float("nan")]
JSON_VALUES = [*NUMBERS, *REALS, 2**31, 2**63, 10**400, None, True, "", "?", "\ud800", "\x1b", [], {}, [[]]]


def splice(content, rng):
    """Cut it short, or drop, repeat or overwrite a stretch."""
    start = rng.randint(0, len(content))
    stop = start + rng.choice([1, 1, 2, 4, 16, 200])
    source = rng.randint(0, len(content))
    middle = rng.choice([b"", content[start:stop] * 2, content[source:][: stop - start], rng.randbytes(1)])
    return content[:start] + (middle + content[stop:] if rng.random() < 0.95 else b"")


def text(content, rng):
    choice = rng.random()
    if choice < 0.2:
        return splice(content, rng)
    if choice < 0.25:
        return content.replace(rng.choice([b",", b".", b"\n", b" ", b"?"]), rng.choice(TOKENS))
    if choice < 0.28:
        encoding = rng.choice(["utf-16", "utf-16-be", "utf-8-sig", "latin-1", "utf-32"])
        return content.decode(errors="replace").encode(encoding, "replace")
    parts = re.findall(rb"[^\n]*\n?" if choice < 0.45 else rb"[\w.-]+|[^\w.-]", content) or [b""]
    at, token = rng.randrange(len(parts)), rng.choice(TOKENS)
    parts[at] = rng.choice(
        [token, token + parts[at], parts[at] * 2, parts[at].upper(), rng.choice(parts), b""]
    )
    return b"".join(parts)


def binary(content, rng):
    """Mostly keeps the length, and puts a telling number in place of another."""
    if rng.random() < 0.2:
        return splice(content, rng)
    layout = rng.choice(["<h", "<i", "<f"])
    packed = struct.pack(layout, rng.choice(REALS if layout == "<f" else NUMBERS))
    at = rng.randint(0, max(len(content) - len(packed), 0))
    return content[:at] + packed + content[at + len(packed) :]


def document(content, rng):
    """Mostly keeps it JSON, and replaces, drops or repeats one item."""
    try:
        root = [json.loads(content)]
    except (ValueError, RecursionError):
        return content
    if rng.random() < 0.1:
        return text(content, rng)
    places = list(_places(root))
    holder, key = rng.choice(places)
    other, other_key = rng.choice([place for place in places if place[1] == key or rng.random() < 0.02])
    choice = rng.random()
    if choice < 0.15 and holder is not root:
        del holder[key]
    elif choice < 0.25 and isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        holder[key] = json.loads(json.dumps(other[other_key])) if choice < 0.6 else rng.choice(JSON_VALUES)
    return json.dumps(root[0]).encode()


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], (dict, list)):
            yield from _places(holder[key])


def ensemble(content, rng):
    """Damages the header or the trees, and mends the checksum so that the checks behind it are reached."""
    parts = content[:-32].split(b"\n", 2)
    if len(parts) < 3 or rng.random() < 0.05:
        return splice(content, rng)
    at, mutation = rng.choice([(1, document), (2, binary)])
    parts[at] = mutation(parts[at], rng)
    content = b"\n".join(parts)
    return content + hashlib.sha256(content).digest()
