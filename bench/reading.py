"""How many of a file's words the readers find.

Usage: python -m bench.reading DOCUMENTS
DOCUMENTS holds files/ and manifest.jsonl, whose lines give a "file", perhaps its "password", and either the path of
its "expected" text or phrases that it "must_contain".

Words are compared after NFKC, in lower case, without punctuation. "words" counts a word as often as it is expected,
and "distinct" once. References in Markdown lose their link addresses and comments, which no reader of the page sees.
"""

import argparse
import json
import re
import time
import unicodedata
from collections import Counter
from pathlib import Path

from knowledge.readers import ocr, read_file
from knowledge.sections import Refused, full_text

TARGET = 0.95

_MARKUP = re.compile(r"(?<=\])\((?:[^\s()]|\([^\s()]*\))*\)|<!--[^<>]*-->")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def word_shares(expected: str, text: str) -> tuple[float, float]:
    wanted, found = Counter(words_of(_MARKUP.sub(" ", expected))), Counter(words_of(text))
    return (wanted & found).total() / wanted.total(), len(wanted & found) / len(wanted)


def phrase_share(phrases: list[str], text: str) -> float:
    found = " ".join(words_of(text))
    return sum(" ".join(words_of(phrase)) in found for phrase in phrases) / len(phrases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", type=Path)
    folder = parser.parse_args().documents
    print(f"OCR languages: {', '.join(ocr.languages()) or 'none'}")
    print(f"{'file':<36}{'words':>8}{'distinct':>10}{'seconds':>9}")
    for entry in map(json.loads, (folder / "manifest.jsonl").read_bytes().splitlines()):
        started = time.perf_counter()
        try:
            text = full_text(read_file(folder / "files" / entry["file"], entry.get("password")))
        except Refused as cause:
            print(f"{entry['file']:<36}{cause}")
            continue
        seconds = time.perf_counter() - started
        if "expected" in entry:
            share, distinct = word_shares((folder / entry["expected"]).read_text(encoding="utf-8"), text)
        else:
            share = distinct = phrase_share(entry["must_contain"], text)
        print(f"{entry['file']:<36}{share:>8.1%}{distinct:>10.1%}{seconds:>9.2f}{'  too few' * (share < TARGET)}")


if __name__ == "__main__":
    main()
