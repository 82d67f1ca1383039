"""Learning from a course's material which of its words are verbs, since no list holds them all."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from domain.vocabulary import Language
from knowledge.graph.lexicon import CONTENT, VERB, lexicon
from knowledge.graph.material import paced
from knowledge.graph.phrases import Sentence, Word

_VERB_FROM = 0.4  # of a word's uses
_START = Word("", "", "", "^")
_INFINITIVE = re.compile(r"..[aei]r(?:se|l[oae]s?)?$")
_CONJUGATED = re.compile(r"...(?:aron|ieron|ando|iendo|[ae]n|amos|emos|ó|á|[aei]ría)$")
_AFTER_SINGULAR = re.compile(r"an+(?=n[^n])")


def tag_verbs(material: Collection[Sentence], checkpoint: Callable[[], None]) -> None:
    seen: Counter[str] = Counter()
    as_verb: Counter[str] = Counter()
    for sentence in paced(material, checkpoint, every=10_000):
        for index, word in enumerate(sentence.words):
            if word.tag == CONTENT:
                seen[word.folded] += 1
                as_verb[word.folded] += _verb_signs(sentence, index)
    verbs = {word for word, count in as_verb.items() if count / seen[word] >= _VERB_FROM}
    for sentence in material:
        tags = [VERB if word.tag == CONTENT and word.folded in verbs else word.tag for word in sentence.words]
        if sentence.language is Language.ENGLISH:
            for match in _AFTER_SINGULAR.finditer("".join(tags)):  # "a budget analyst arranges"
                if re.search("[^sui]s$", sentence.words[match.end()].folded):
                    tags[match.end()] = VERB
            if sentence.key(0, 2) == "how to" and len(tags) > 2:
                tags[2] = VERB
        sentence.tags = "".join(tags)


def _verb_signs(sentence: Sentence, index: int) -> int:
    """1 if the word acts as a verb here, -1 if it follows an article, and 0 if nothing tells."""
    words = sentence.words
    before = words[index - 1] if index else _START
    following = "".join(word.tag for word in words[index + 1 : index + 3])
    if before.tag in ("t", "a"):
        return -1
    if before.folded in lexicon(sentence.language).before_a_verb or (before.tag != "o" and following[:1] in ("t", "a")):
        return 1
    written = words[index].text.lower()
    if sentence.language is Language.SPANISH:
        infinitive = before.tag != CONTENT and _INFINITIVE.search(written)
        return int(bool(infinitive or (before.tag != "o" and _CONJUGATED.search(written))))
    if before.tag == CONTENT and following in ("cd", "cv"):  # "management supervises and provides"
        return int(written.endswith("s") and words[index + 2].folded.endswith("s"))
    return int(before.folded == "to" and following[:1] in ("n", "g") and not written.endswith(("s", "ed", "ing", "al")))
