"""How often the claim checker accepts a sentence that its passage entails, leaves open or contradicts.

python -m bench.citations DATA    # the folder that holds contradictions/
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

from agents.synthesis import ClaimChecker
from agents.teaching import Source
from domain.citations import Citation
from inference.models import embedder

LABELS = ("entailment", "neutral", "contradiction")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "contradictions"
    rows = {
        language: [json.loads(line) for line in (folder / f"esxnli.{language}.jsonl").read_text().splitlines()]
        for language in ("en", "es")
    }
    print(f"{'cited, of':20}", *(f"{label:>14}" for label in LABELS))
    for claimed, written in [("en", "en"), ("es", "es"), ("es", "en")]:
        cited = defaultdict(list)
        for claim, passage in zip(rows[claimed], rows[written], strict=True):
            source = Source("", Citation("", "", "", "", passage["premise"], 1, 1))
            if checked := ClaimChecker([source], embedder()).check(claim["hypothesis"]):
                cited[claim["label"]].append(checked.source is not None)
        print(f"{f'{claimed} on {written}':20}", *(f"{mean(cited[label]):14.0%}" for label in LABELS))


if __name__ == "__main__":
    main()
