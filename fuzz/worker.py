"""The fuzzing loop. run.py starts it, with the sanitizers loaded."""

import os
import subprocess
import sys
from random import Random

import checks
from inputs import generate
from oracles import HERE, UNSANITIZED, Oracles

import lien

# The uncompiled sources are about a hundred times slower, so they see a sample.
UNCOMPILED_EVERY = 200
SEED_INPUTS = 3000


class Trial:
    def __init__(self):
        self.oracles = Oracles()
        self.count = 0

    def __call__(self, data):
        if not data:
            return
        self.count += 1
        check, texts = checks.split(data)
        try:
            seen = checks.observe(data)
            if check is checks.parsing:
                self.oracles.confirm_parse(texts[0], texts[1], seen)
            if self.count % UNCOMPILED_EVERY == 0:
                self.oracles.confirm_sources(data, seen)
        except Exception as error:
            error.add_note(f"Input {self.count}: {check.__name__}(*{texts!a})")
            raise


def generated(runs, seed):
    trial = Trial()
    # Python is several times slower under the sanitizers, so another process makes the inputs.
    command = [sys.executable, HERE / "inputs.py", str(runs), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=UNSANITIZED) as source:
        for line in source.stdout:
            trial(bytes.fromhex(line))
    assert trial.count == runs
    print(f"{runs:,} generated inputs, {trial.oracles.disputes:,} disputes settled for lien")


def guided(runs, seed, corpus):
    import atheris

    random = Random(seed)
    os.makedirs(corpus, exist_ok=True)
    for number in range(SEED_INPUTS):
        with open(os.path.join(corpus, f"seed-{seed}-{number}"), "wb") as file:
            file.write(generate(random))
    options = [f"-runs={runs}", f"-seed={seed}", "-max_len=1200", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], corpus, *options], Trial(), internal_libfuzzer=False)
    atheris.Fuzz()


if __name__ == "__main__":
    mode, runs, seed, folder = sys.argv[1:]
    assert lien.__file__.startswith(folder), "this is not the sanitized build"
    if mode == "guided":
        guided(int(runs), int(seed), os.path.join(folder, "corpus"))
    else:
        generated(int(runs), int(seed))
