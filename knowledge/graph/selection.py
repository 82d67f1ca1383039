"""Which of the candidate phrases are a course's concepts, and how their names are written."""

import re
from collections import Counter

from domain.vocabulary import Language
from knowledge.graph.candidates import LONGEST_NAME, Candidate, Candidates
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Node, Text
from knowledge.graph.phrases import Matcher, key_of
from knowledge.graph.spotting import Cue

_CAPITALISED = re.compile(r"\b[A-ZÁÉÍÓÚ][a-záéíóúñ]")
_PARTICIPLE = re.compile(r"[^e]ed$|^(?:sold|held|built)$")


def select(texts: list[Text]) -> list[Node]:
    candidates = Candidates(texts)
    sure = {key for key, candidate in candidates.items() if _is_sure(candidate)}
    heads = Counter(candidates[key].name.head for key in sure)
    vocabulary = Counter(stem for key in sure for stem in set(key.split()))
    kept = {
        key: candidate
        for key, candidate in candidates.items()
        if 0 < len(key) <= LONGEST_NAME and (key in sure or _is_likely(candidate, heads, vocabulary, len(texts)))
    }
    fragments = _fragments(kept, texts)
    return [_node(key, candidate) for key, candidate in kept.items() if key not in fragments]


def _fragments(kept: dict[str, Candidate], texts: list[Text]) -> set[str]:
    """Those that hardly occur but in another name, as "return method" does in "rate of return method"."""
    matcher = Matcher({key: key for key in kept})
    alone: Counter[str] = Counter()
    for sentence in (sentence for text in texts for sentence in text.sentences):
        covered = 0
        for key, start, end in matcher.longest(sentence):
            alone[key] += start >= covered
            covered = end
    return {
        key
        for key, candidate in kept.items()
        if alone[key] < 0.1 * candidate.occurrences
        and " " in key
        and not (candidate.glossary or candidate.proposed or candidate.defined)
        and candidate.cues.isdisjoint((Cue.ABBREVIATED, Cue.STRESSED))
        and (Cue.DESCRIBED not in candidate.cues or candidate.occurrences > 5)
    }


def _is_sure(candidate: Candidate) -> bool:
    if candidate.glossary or candidate.proposed:
        return True
    words = candidate.name.words
    if Cue.ABBREVIATED in candidate.cues:  # but not "General Motors (GM)" or "Ann's Car Wash (ACW)" in passing
        is_a_body = len(words) > 2 and words[0].tag != "x"
        return is_a_body or not _is_proper(candidate) or bool(candidate.headed or candidate.defined)
    if Cue.STRESSED in candidate.cues and candidate.as_noun and _reads_well(candidate) and not _is_proper(candidate):
        return True
    if not (candidate.headed or candidate.defined) or not _reads_well(candidate):
        return False
    if Cue.HEADING in candidate.cues and not candidate.defined:
        is_an_action = words[0].folded.endswith("ing")  # "Computing overhead costs"
        # A slide seldom repeats its title.
        return candidate.as_noun > 2 if is_an_action else bool(candidate.occurrences) or len(words) <= 3
    if _is_proper(candidate) and Cue.HEADING not in candidate.cues:
        return False
    if candidate.defined:
        return candidate.name.language is Language.ENGLISH or candidate.as_noun > 0 or len(words) > 1
    if Cue.HALF_SAID in candidate.cues:
        return candidate.name.language is Language.ENGLISH or candidate.occurrences > 0
    return words[0].is_code if len(words) == 1 and not candidate.described else candidate.as_noun > 1


def _is_likely(candidate: Candidate, heads: Counter[str], vocabulary: Counter[str], course_size: int) -> bool:
    """Without a definition or a heading, a phrase must recur, and less so if it is akin to sure concepts."""
    passages, name = len(candidate.used_in), candidate.name
    glossed = Cue.DESCRIBED in candidate.cues and bool(candidate.described)
    if not (passages or glossed) or (candidate.occurrences and not candidate.as_noun):
        return False
    if not _reads_well(candidate) or _is_proper(candidate):
        return False
    content = [word for word in name.words if word.tag == "n"]
    if len(name.words) == 1:
        dwelt_on = glossed or len(candidate.described) > 2
        explained = dwelt_on and passages + len(candidate.in_examples) <= 12 * min(4, len(candidate.described))
        pervades = (
            passages >= max(12, course_size / 60)
            and passages > len(candidate.in_examples) / 3
            and candidate.as_noun > 0.7 * candidate.occurrences
        )
        return explained or (pervades and (vocabulary[name.key()] > 0 or passages >= course_size / 40))
    if len(content[-1].text) == 1:
        return False
    if name.tags.count("o") > 1:
        return passages >= 8
    akin = heads[name.head] > 0
    familiar = all(vocabulary[stem] for word in content for stem in word.stem.split())
    if glossed:
        return candidate.occurrences >= 2 or (akin and "t" not in name.tags)
    if candidate.described and name.head not in lexicon(name.language).empty:
        # Spanish generalises with "el" and "la", so there a sentence's subject is more often a term.
        enough = 1 if akin and name.language is Language.SPANISH and "o" not in name.tags else 2
        if passages >= enough or (akin and passages + len(candidate.in_examples) > 3):
            return True
    if candidate.listed and akin and len(content) <= 3:
        return True
    # Use in examples counts for a little, and only for a phrase that the explanations use too.
    use = passages + min(1, len(candidate.in_examples) / 2)
    loose = "t" in name.tags or ("o" in name.tags and name.language is Language.ENGLISH)
    return use >= 5 - akin - familiar - (heads[name.head] > 2 or len(content) == 3) + 3 * loose


def _reads_well(candidate: Candidate) -> bool:
    name, words = candidate.name, lexicon(candidate.name.language)
    content = [word for word in name.words if word.tag == "n"]
    if not content or len(content) > 5 or len(name.text) > LONGEST_NAME or len(content[0].text) < 3:
        return False
    if len(name.words[-1].text) == 1 and (name.tags[-2:-1] == "o" or name.words[0].folded == "variable"):
        return False  # "valor de r" and "variable x" are notation, unlike "valor p"
    if name.tags[:2] == "no" and name.head in words.counting:  # "número de libros"
        return bool(candidate.headed)
    if len(name.words) == 1 and candidate.as_noun < 0.2 * candidate.occurrences:
        return False
    if all(word.stem in words.empty for word in content):
        return len(content) > 1 and bool(candidate.defined) and candidate.occurrences > 2
    if name.head in words.framing and len(name.words) > 1:
        return bool(candidate.defined) and (len(candidate.used_in) > 1 or bool(candidate.headed))
    if name.language is Language.ENGLISH and _PARTICIPLE.search(content[-1].folded):
        return "o" in name.tags and len(candidate.used_in) > 3  # "cost of goods sold"
    return True


def _is_proper(candidate: Candidate) -> bool:
    """Such as a company or a person in a worked example. A "Venn diagram" is not."""
    spellings, words = candidate.spellings, candidate.name.words
    if not spellings and len(words) == 1:
        return not words[0].is_code and not words[0].text[1:].islower()
    if not spellings:
        return words[0].text[0].isupper() and words[-1].text[0].isupper() and not candidate.defined
    if all(len(_CAPITALISED.findall(spelling)) > 1 for spelling in spellings):
        return True
    capitals = sum(count for spelling, count in spellings.items() if spelling[0].isupper())
    eponym = len(words) > 1 and spellings.most_common(1)[0][0][1:].islower() and bool(candidate.defined)
    return capitals > 0.7 * spellings.total() and not eponym and not words[0].is_code


def _node(key: str, candidate: Candidate) -> Node:
    language = candidate.name.language
    definitions = list(dict.fromkeys([*candidate.glossary, *candidate.defined, *candidate.proposed]))
    return Node(
        key,
        _best_spelling(candidate),
        language,
        aliases=[alias for alias in dict.fromkeys(candidate.aliases) if key_of(alias, language) != key],
        by_model=bool(candidate.proposed) and not (candidate.glossary or candidate.defined or candidate.headed),
        definitions=definitions,
        descriptions=candidate.described,
        headed=list(dict.fromkeys(candidate.headed)),
    )


def _best_spelling(candidate: Candidate) -> str:
    """As it is written inside a sentence: in lower case and in the singular, unless those are rare."""
    if spellings := candidate.spellings:
        common = [spelling for spelling, count in spellings.items() if count * 5 >= max(spellings.values())]
        best = min(common, key=lambda spelling: (sum(map(str.isupper, spelling)), len(spelling), spelling))
        return best[:LONGEST_NAME]
    words = candidate.name.text[:LONGEST_NAME].split()
    if Cue.ABBREVIATED in candidate.cues and len(words) > 1 and words[-1][0].isupper():
        return " ".join(words)
    shouted = candidate.name.text.isupper() and len(words) > 1
    return " ".join(word.lower() if word[1:].islower() or shouted else word for word in words)
