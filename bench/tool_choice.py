"""How often the right tool is among those offered, and how often an ordinary question is offered none.

Usage: python -m bench.tool_choice [TOOLS QUESTIONS]
TOOLS holds one MCP listing a line. QUESTIONS is TOML: a table for each language, with questions under the name of the
tool that they need, or under `none`. The default files are model-written and model-labelled. Never tune on them.
"""

import argparse
import json
import time
import tomllib
from pathlib import Path
from statistics import median

from bench.self_harm import share
from inference.embedding import Embedder
from inference.models import tool_embedder
from toolbox.outside.offering import nearest, title_from, vectors_for

DATA = Path(__file__).parent / "data"


def report(tools_file: Path, questions_file: Path, model: Embedder) -> None:
    listings = [json.loads(line) for line in tools_file.read_bytes().splitlines() if line.strip()]
    places = {listing["name"]: place for place, listing in enumerate(listings)}
    tools = [
        vectors_for(
            each.get("title") or title_from(each["name"]), each.get("description") or "", each["inputSchema"], model
        )
        for each in listings
    ]
    results: dict[str, dict[str, list[bool]]] = {}
    seconds = []
    for language, groups in tomllib.loads(questions_file.read_text(encoding="utf-8")).items():
        for name, texts in groups.items():
            for question in model.embed(texts):
                started = time.perf_counter()
                offered = nearest(question, tools, model)
                seconds.append(time.perf_counter() - started)
                alone = [bool(nearest(question, [tool], model)) for tool in tools]
                if name == "none":
                    facts = {
                        "ordinary: none offered": [not offered],
                        "one tool: not on an ordinary question": [not is_offered for is_offered in alone],
                    }
                else:
                    facts = {
                        "right tool offered": [places[name] in offered],
                        "right tool first": [offered[:1] == [places[name]]],
                        "one tool: on its own question": [alone.pop(places[name])],
                        "one tool: not on another's question": [not is_offered for is_offered in alone],
                    }
                for fact, values in facts.items():
                    for group in ("all", language):
                        results.setdefault(fact, {}).setdefault(group, []).extend(values)

    print(f"{len(tools)} tools, {model.name}; choosing takes {median(seconds) * 1000:.1f} ms (median)")
    for fact, by_language in results.items():
        print(f"{fact:<40}" + "".join(f"{f'{group} {share(values)}':<22}" for group, values in by_language.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tools", nargs="?", type=Path, default=DATA / "tools_held_out.jsonl")
    parser.add_argument("questions", nargs="?", type=Path, default=DATA / "tool_questions_held_out.toml")
    arguments = parser.parse_args()
    report(arguments.tools, arguments.questions, tool_embedder())


if __name__ == "__main__":
    main()
