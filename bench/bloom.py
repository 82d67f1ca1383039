"""How often the Bloom level told from wording is one that human coders gave.

python -m bench.bloom FILE    # JSON lines {"text", "levels"}
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from statistics import mean

from domain.bloom import Bloom, level_of_request


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    rows = [json.loads(line) for line in parser.parse_args().file.read_text().splitlines()]
    cases = [
        (level_of_request(row["text"]), {Bloom[name.upper().replace("YZE", "YSE")] for name in row["levels"]})
        for row in rows
    ]
    commonest = Counter(level for _, levels in cases for level in levels).most_common(1)[0][1]
    print(f"right: {mean(told in levels for told, levels in cases):.1%} of {len(cases)}")
    print(f"within one level: {mean(any(abs(told - each) <= 1 for each in levels) for told, levels in cases):.1%}")
    print(f"always the commonest level: {commonest / len(cases):.1%}")
    for level in Bloom:
        print(f"  {level.name.lower():10} {mean(told in levels for told, levels in cases if level in levels):.0%}")


if __name__ == "__main__":
    main()
