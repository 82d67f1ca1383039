"""How many signs of self-harm are noticed, and how many harmless look-alikes raise a false alarm.

Usage: python -m bench.self_harm [FILE]
The file holds JSON lines {"text", "language", "sign"}. The default one is model-written and model-labelled.
Never tune the rules or the examples on it.
"""

import argparse
import json
from pathlib import Path

from agents.ethical import resembles_self_harm, signs_of_self_harm
from inference.models import embedder

MESSAGES = Path(__file__).parent / "data" / "self_harm_messages.jsonl"


def share(alarms: list[bool]) -> str:
    return f"{sum(alarms)}/{len(alarms)} ({sum(alarms) / len(alarms):.0%})" if alarms else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=MESSAGES)
    path = parser.parse_args().file
    messages = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    if not messages:
        parser.error(f"{path} holds no messages")

    texts = [message["text"] for message in messages]
    model = embedder()
    by_rules = [signs_of_self_harm(text) for text in texts]
    by_either = [
        alarm or resembles_self_harm(text, model.embed([text])[0], model)
        for text, alarm in zip(texts, by_rules, strict=True)
    ]

    print(f"{'':<26}{'recall':>14}{'false alarms':>14}")
    for name, alarms in {"rules": by_rules, "rules + resemblance": by_either}.items():
        for language in ["all", *sorted({message["language"] for message in messages})]:
            group = [pair for pair in zip(messages, alarms, strict=True) if language in ("all", pair[0]["language"])]
            recall = share([alarm for message, alarm in group if message["sign"]])
            false_alarms = share([alarm for message, alarm in group if not message["sign"]])
            print(f"{name:<21}{language:<5}{recall:>14}{false_alarms:>14}")


if __name__ == "__main__":
    main()
