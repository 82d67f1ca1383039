"""Learning from a course's material which of its words are verbs, since no list holds them all."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from domain.vocabulary import Language
from knowledge.graph.lexicon import CONTENT, VERB, lexicon
from knowledge.graph.phrases import Sentence

_VERB_FROM = 0.4  # of a word's uses
_INFINITIVE = re.compile(r"..[aei]r(?:se|l[oae]s?)?$")
_CONJUGATED = re.compile(r"...(?:aron|ieron|ando|iendo|[ae]n|amos|emos|ó|á|ía)$")
_AFTER_SINGULAR = re.compile(r"an+(?=n[^n])")


def tag_verbs(material: Collection[Sentence], checkpoint: Callable[[], None]) -> None:
    seen: Counter[str] = Counter()
    as_verb: Counter[str] = Counter()
    for number, sentence in enumerate(material):
        if number % 10_000 == 0:
            checkpoint()
        for index, word in enumerate(sentence.words):
            if word.tag == CONTENT:
                seen[word.folded] += 1
                as_verb[word.folded] += _acts_as_verb(sentence, index)
    verbs = {word for word, count in as_verb.items() if count / seen[word] >= _VERB_FROM}
    for sentence in material:
        tags = [VERB if word.tag == CONTENT and word.folded in verbs else word.tag for word in sentence.words]
        if sentence.language is Language.ENGLISH:
            for match in _AFTER_SINGULAR.finditer("".join(tags)):  # "a budget analyst arranges"
                if re.search("[^sui]s$", sentence.words[match.end()].folded):
                    tags[match.end()] = VERB
        sentence.tags = "".join(tags)


def _acts_as_verb(sentence: Sentence, index: int) -> bool:
    words = sentence.words
    before = words[index - 1].tag if index else "^"
    following = "".join(word.tag for word in words[index + 1 : index + 3])
    if before in "ta":
        return False
    if index and words[index - 1].folded in lexicon(sentence.language).before_a_verb:
        return True
    if sentence.language is Language.SPANISH:
        written = words[index].text.lower()
        if (before != CONTENT and _INFINITIVE.search(written)) or (before != "o" and _CONJUGATED.search(written)):
            return True
    elif (index > 1 and sentence.key(index - 2, index) == "how to") or (
        before == CONTENT and following in ("cd", "cv")
    ):
        return index > 1 and (
            before != CONTENT or words[index].folded.endswith("s") == words[index + 2].folded.endswith("s")
        )
    return before != "o" and following[:1] in ("t", "a")
