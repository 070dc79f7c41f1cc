"""`lien.check` and `lien.explain`. No peer does their work: `urlsplit` only gives the scale."""

from urllib.parse import urlsplit

from timing import race_statements

import lien

SAMPLE = 2000


def run(inputs, wanted):
    namespace = {"check": lien.check, "explain": lien.explain, "urlsplit": urlsplit}
    checks = {"lien": "check(x, lang='en')", "urllib (checks nothing)": "urlsplit(x).hostname"}
    jobs = [
        ("Check real URLs", checks, lambda: inputs.real),
        ("Check URLs that need repair", checks, lambda: inputs.needing_repair()[:SAMPLE]),
        ("Explain real URLs", {"lien": "explain(x, lang='en')"}, lambda: inputs.real[:SAMPLE]),
    ]
    for job, statements, items in jobs:
        if wanted(job):
            yield race_statements(job, statements, items(), namespace)
