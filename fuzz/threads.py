"""Have eight threads share values, and race to load the tables in a new process."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from lien import URL

THREADS = 8
SHARED = URL("ssh://www.example.co.uk/a?gclid=1&b=2")
QUESTIONS = [
    (lambda: SHARED.registrable_domain, "example.co.uk"),
    (lambda: SHARED.effective_port, 22),
    (lambda: SHARED.clean().query, "b=2"),
    (lambda: URL.guess("e\u0301.internal").host, "xn--9ca.internal"),
    (lambda: SHARED.with_params(b=3).params["b"], "3"),
]
start = Barrier(THREADS)


def ask(number):
    start.wait()
    for turn in range(2000):
        question, answer = QUESTIONS[(number // 2 + turn) % len(QUESTIONS)]
        assert question() == answer
        assert SHARED.join(f"{number}/{turn}").path == f"/{number}/{turn}"


sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(THREADS) as pool:
    list(pool.map(ask, range(THREADS)))
