"""Generated inputs: the pieces on which parsers branch, joined at random and then damaged."""

import sys
from random import Random

# An input is one byte that picks a check by its place here, then up to three texts.
# Parsing is the main job and the quickest check, so it gets the largest share.
CHECKS = [
    *["parsing"] * 12,
    *["reading", "references", "comparing", "domains", "escapes", "edits", "views", "rows"],
]
SEPARATOR = b"\xff"

SCHEMES = ["http", "https", "https", "HTTP", "wss", "ftp", "file", "file", "foo", "git+ssh", "blob"]
SYNTAX = [
    *"//\\:@?#..%&=+;,*[]|^`{}<>\"' \t\n\0\x7f~_-",
    *["//", "..", "/.", "/../", "%2e", "%2E%2e", "%41", "%2F", "%fc", "%C3%A9", "%25", "%4", "%0A"],
    *["a", "B", "c:", "C|", "localhost", "www.", "utm_id=1", "index.html", "segment8", "é", "😀"],
]
NUMBERS = [
    *"0189af.....::::",
    "0x",
    "0X7f",
    "00",
    "255",
    "256",
    "65536",
    "4294967296",
    "ffff",
    "::",
]
LABELS = [
    *"aZ09-_...。ßς٣אبلİ。％／㌖ǆ≠<한",
    *["xn--", "xn--bcher-kva", "xn--4db", "com", "co.uk", "ck", "%C3%A9", "%2e", "é", "例"],
    *"\u0301\u0323\u0338\u094d\u0915\u200c\u200d\u00ad\u1100\u1161\u11a8\ufdfa",
]
VIEWS = [
    *["mailto:a@example.org?subject=a&cc=b@example.org", "tel:+33-1-99;ext=1", "about:blank"],
    *["data:text/plain;charset=a;base64,b2th", "urn:isbn:2-841-77132-6", "urn:example:a?+r?=q#f"],
    *["imap://u;AUTH=*@h/INBOX;UIDVALIDITY=3/;UID=20", "pop://u@h:110", "news://h/a.b", "news:a@b"],
    *["ftp://u:p@h/a/b;type=a", "file://h/C:/a", "ssh://u@h:22", "sftp://u@h/~/a", "git://h/a.git"],
    *["rsync://u@h/module/a", "feed:https://h/a", "https://h/a?b", "urn:ietf:rfc:3986"],
]


def run_of(random, pieces, most=6):
    text = "".join(random.choices(pieces, k=random.randint(0, most)))
    # Now and then, long enough to leave a kernel's stack buffer for the heap.
    return text * random.randint(20, 400) if random.random() < 0.002 else text


def host(random):
    kind = random.random()
    if kind < 0.45:
        return random.choice(["example.com", "h", "WWW.a.co.uk.", "u:p@h:81", "h:443", "[::1]", ""])
    if kind < 0.7:
        number = run_of(random, NUMBERS, 12)
        return f"[{number}]" if kind < 0.58 else number.replace(":", "")
    if kind < 0.75:
        return "a" + chr(random.randrange(0xA0, 0xD800)) + run_of(random, LABELS, 2)
    return run_of(random, LABELS if kind < 0.93 else SYNTAX)


def url(random):
    slashes = random.choice(["//", "//", "//", "//", "/", "", "///", "\\\\"])
    start = f"{random.choice(SCHEMES)}:{slashes}" if random.random() < 0.9 else ""
    tail = "".join(mark + run_of(random, SYNTAX) for mark in "/?#" if random.random() < 0.55)
    return start + host(random) + tail


def damaged(random, text):
    for _ in range(random.randint(0, 2)):
        place = random.randint(0, len(text))
        text = text[:place] + run_of(random, SYNTAX, 2) + text[place + random.randint(0, 2) :]
    return text


def generate(random):
    pick = random.randrange(len(CHECKS))
    if CHECKS[pick] == "views":
        first = damaged(random, random.choice(VIEWS))
    elif CHECKS[pick] == "domains":
        first = host(random)
    else:
        first = url(random) if random.random() < 0.75 else run_of(random, SYNTAX)
    second = random.choice([url, url, lambda _: "", lambda _: run_of(random, SYNTAX)])(random)
    texts = [first, second, run_of(random, SYNTAX, 3)]
    return bytes([pick]) + SEPARATOR.join(text.encode() for text in texts)


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:])
    source = Random(seed)
    for _ in range(count):
        print(generate(source).hex())
