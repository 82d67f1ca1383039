"""How often `ela classify` agrees with labelled messages.

Usage: python -m bench.classification [--misses] FILE...
Each file holds JSON lines {"text", "language", "intent", "reward"}.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LABELS = ("language", "intent", "reward")
MANAGE = Path(__file__).parents[1] / "manage.py"

Record = dict[str, Any]


def classify(messages: list[Record]) -> list[Record]:
    lines = "".join(json.dumps({"text": message["text"]}) + "\n" for message in messages)
    command = [sys.executable, str(MANAGE), "classify"]
    output = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def print_accuracy(pairs: list[tuple[Record, Record]]) -> None:
    print(f"{'':<6}{'messages':>10}" + "".join(f"{label:>10}" for label in LABELS))
    for language in ["all", *sorted({message["language"] for message, _ in pairs})]:
        group = [(message, answer) for message, answer in pairs if language in ("all", message["language"])]
        shares = [sum(message[label] == answer[label] for message, answer in group) / len(group) for label in LABELS]
        print(f"{language:<6}{len(group):>10}" + "".join(f"{share:>10.1%}" for share in shares))


def print_misses(pairs: list[tuple[Record, Record]]) -> None:
    for label in LABELS:
        for message, answer in pairs:
            if message[label] != answer[label]:
                print(f"{label}: {answer[label]} for {message[label]}: {message['text']!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="also list each wrong label")
    arguments = parser.parse_args()
    for path in arguments.files:
        messages = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        if not messages:
            parser.error(f"{path} holds no messages")
        pairs = list(zip(messages, classify(messages), strict=True))
        print(path.name)
        print_accuracy(pairs)
        if arguments.misses:
            print_misses(pairs)


if __name__ == "__main__":
    main()
