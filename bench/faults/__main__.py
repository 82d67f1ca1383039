"""Every fault under load, with the product's default lease. Fails if anything is lost, doubled or late.

Usage: python -m bench.faults [--students N] [WORD...]
"""

import argparse
import sys

from bench.faults.audit import effects
from bench.faults.campus import running
from bench.faults.scenarios import EMBEDDED, ON_A_CAMPUS, suffer

LATEST_SECONDS = 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", type=str.lower, help="run only the faults with one of these in their name")
    parser.add_argument("--students", type=int, default=16)
    options = parser.parse_args()
    print("| Fault | Messages | Run again | By the fallback | Quoted | Failed visibly | Slowest, s | Lost or doubled |")
    print("|---" * 8 + "|")
    passed, totals = True, []
    for faults in ON_A_CAMPUS, EMBEDDED:
        if not (chosen := [name for name in faults if any(word in name.lower() for word in options.words or [""])]):
            continue
        with running(embedded=faults is EMBEDDED) as campus:
            for name in chosen:
                result = suffer(campus, faults[name], options.students)
                counts = result.messages, result.run_again, result.by_fallback, result.quoted, result.failed
                problems = "; ".join(dict.fromkeys(result.problems)) or "none"
                print(f"| {name}", *counts, f"{result.slowest_seconds:.0f}", f"{problems} |", sep=" | ", flush=True)
                passed &= not result.problems and result.slowest_seconds <= LATEST_SECONDS
            totals.append(effects(campus))
    print("\nChecked:", *totals)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
