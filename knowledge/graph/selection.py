"""Which of the phrases spotted in a course's material are its concepts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.vocabulary import Language
from knowledge.graph import spotting
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Node, Text
from knowledge.graph.phrases import Matcher, Sentence, key_of, parse
from knowledge.graph.spotting import Cue, Spot

LONGEST_NAME = 120
_ASIDE = re.compile(r"\s?\(([^()]*)\)")


@dataclass
class _Candidate:
    language: Language
    name: Sentence
    cues: Counter[Cue] = field(default_factory=Counter)
    aliases: list[str] = field(default_factory=list)
    glossary: list[tuple[Text, Sentence]] = field(default_factory=list)
    defined: list[tuple[Text, Sentence]] = field(default_factory=list)
    described: list[tuple[Text, Sentence]] = field(default_factory=list)
    headed: list[Text] = field(default_factory=list)
    proposed: bool = False
    spellings: Counter[str] = field(default_factory=Counter)  # inside a sentence, where capitals mean something
    used_in: set[int] = field(default_factory=set)  # the passages that have it as a whole phrase
    after_determiner: int = 0
    occurrences: int = 0


def select(texts: list[Text]) -> list[Node]:
    candidates = _Candidates(texts)
    sure = {key for key, candidate in candidates.items() if _is_sure(candidate)}
    families = {_head(candidates[key].name) for key in sure}
    return [
        _node(key, candidate) for key, candidate in candidates.items() if key in sure or _is_likely(candidate, families)
    ]


class _Candidates(dict[str, _Candidate]):
    def __init__(self, texts: list[Text]) -> None:
        self._opened: set[tuple[int, tuple[str, ...]]] = set()
        for text in texts:
            self._read_given_names(text)
            if text.on_subject:
                self._read_headings(text)
                for sentence in text.sentences:
                    for spot in spotting.in_sentence(sentence):
                        self._note(text, sentence, spot)
        self._count(texts)

    def _candidate(self, name: Sentence) -> _Candidate:
        return self.get(name.key()) or self.setdefault(name.key(), _Candidate(name.language, name))

    def _read_given_names(self, text: Text) -> None:
        name = parse(_ASIDE.sub("", text.term).strip(" :."), text.language)
        if name.key() and len(name.text) <= LONGEST_NAME:
            candidate = self._candidate(name)
            candidate.name = name
            candidate.glossary += [(text, sentence) for sentence in text.sentences[:1] or [name]]
            candidate.aliases += [aside for aside in _ASIDE.findall(text.term) if aside.isupper()]
        for proposed in text.proposal.concepts:
            candidate = self._candidate(parse(proposed.name, text.language))
            candidate.proposed = True
            candidate.described.append((text, parse(proposed.quote, text.language)))

    def _read_headings(self, text: Text) -> None:
        for depth, heading in enumerate(text.titles, 1):
            if (text.document, text.headings[:depth]) not in self._opened:
                self._opened.add((text.document, text.headings[:depth]))
                halves = dict(spotting.coordinated(heading))
                for spot in spotting.in_heading(heading):
                    if spot.start in halves and spot.end == spot.start + 1:
                        self._candidate(parse(halves[spot.start], text.language)).cues[Cue.USED] += 1
                        self._candidate(parse(halves[spot.start], text.language)).headed.append(text)
                    self._note(text, heading, spot, half=spot.start in halves)

    def _note(self, text: Text, sentence: Sentence, spot: Spot, *, half: bool = False) -> None:
        for start, end, cue in _readings(sentence, spot):
            key = sentence.key(start, end)
            if key not in self:
                words = sentence.words[start:end]
                name = Sentence(sentence.spelling(start, end), text.language, words, tags=sentence.tags[start:end])
                self[key] = _Candidate(text.language, name)
            candidate = self[key]
            candidate.cues[cue] += not half
            if spot.alias and cue is spot.cue and spot.alias not in candidate.aliases:
                candidate.aliases.append(spot.alias)
            match cue:
                case Cue.DEFINED:
                    candidate.defined.append((text, sentence))
                case Cue.DESCRIBED | Cue.ABBREVIATED if sentence not in text.titles:
                    candidate.described.append((text, sentence))
                case Cue.HEADING:
                    candidate.headed.append(text)
                case Cue.USED:
                    candidate.used_in.add(text.id)

    def _count(self, texts: list[Text]) -> None:
        matcher = Matcher(self)
        for text in texts:
            for sentence in text.sentences:
                in_prose = sentence.tags.endswith(".") and not sentence.text.startswith("|")
                for candidate, start, end in matcher.every(sentence):
                    candidate.occurrences += 1
                    candidate.after_determiner += start > 0 and sentence.tags[start - 1] in "taogp"
                    if start and in_prose and sentence.tags[start - 1] not in ":q*":
                        candidate.spellings[sentence.spelling(start, end)] += 1


def _readings(sentence: Sentence, spot: Spot) -> Iterator[tuple[int, int, Cue]]:
    """A phrase such as "role of the master budget" may be a name as a whole, or hold one."""
    cue, start, end = spot.cue, spot.start, spot.end
    joints = [start + match.start() for match in re.finditer("[oj]", sentence.tags[start:end])]
    if cue is Cue.ABBREVIATED or not joints:
        yield start, end, cue
        return
    starts = [start, *(joint + 1 + (sentence.tags[joint + 1] == "t") for joint in joints)]
    ends = [*joints, end]
    parts = [(first, last) for first in starts for last in ends if first < last]
    frames = joints[0] == start + 1 and sentence.words[start].stem in lexicon(sentence.language).empty
    loose = [joint for joint in joints if sentence.tags[joint + 1] == "t" or sentence.tags[joint] == "j"]
    if cue is Cue.HEADING and frames:
        yield from _readings(sentence, Spot(cue, starts[1], end))
    elif not loose:
        yield start, end, cue
    elif cue is Cue.HEADING:
        yield start, loose[0], cue
    yield from (
        (first, last, Cue.USED) for first, last in parts if cue is Cue.USED and (loose or last - first < end - start)
    )
    if loose and cue is not Cue.USED:
        yield start, end, Cue.STRESSED if cue is not Cue.DESCRIBED else Cue.USED


def _is_sure(candidate: _Candidate) -> bool:
    if candidate.glossary or candidate.cues[Cue.ABBREVIATED] or candidate.proposed:
        return True
    if not _reads_well(candidate):
        return False
    single = len(candidate.name.words) == 1
    if candidate.headed and (candidate.cues[Cue.HEADING] or candidate.occurrences):
        return bool(candidate.occurrences) or len(candidate.name.words) <= 3
    return bool(candidate.defined) and not _is_proper(candidate) and candidate.occurrences >= single


def _is_likely(candidate: _Candidate, families: set[str]) -> bool:
    if not _reads_well(candidate) or _is_proper(candidate):
        return False
    passages, cues = len(candidate.used_in), candidate.cues
    if len(candidate.name.words) == 1:
        return cues[Cue.DESCRIBED] + cues[Cue.STRESSED] >= 1 and passages >= 2 and cues[Cue.DESCRIBED] * 12 >= passages
    in_family = _head(candidate.name) in families
    if cues[Cue.DESCRIBED] or cues[Cue.STRESSED]:
        return in_family or candidate.occurrences >= 2
    return candidate.after_determiner > 0 and passages >= (3 if in_family else 5)


def _head(name: Sentence) -> str:
    """The noun that the rest of a name qualifies."""
    if name.language is Language.SPANISH:
        return name.words[0].stem
    return name.words[len(re.split("[ojp]", name.tags)[0]) - 1].stem


def _reads_well(candidate: _Candidate) -> bool:
    name, empty = candidate.name, lexicon(candidate.language).empty
    content = [word for word in name.words if word.tag == "n"]
    if not content or len(name.text) > LONGEST_NAME or len(content[0].text) < 3 or len(content) > 5:
        return False
    if all(word.stem in empty for word in content):
        return len(content) > 1 and bool(candidate.defined or candidate.cues[Cue.HEADING]) and candidate.occurrences > 2
    if name.tags.startswith("no") and name.words[0].stem in empty and candidate.language is Language.ENGLISH:
        return False
    ends_in_participle = re.search(
        "[^e]ed$" if candidate.language is Language.ENGLISH else "[aei]r$", content[-1].folded
    )
    return not ends_in_participle or "o" in name.tags or candidate.after_determiner > 1


def _is_proper(candidate: _Candidate) -> bool:
    """Such as a company or a person in a worked example. "Venn diagram" is not."""
    spellings = candidate.spellings
    if not spellings:
        return len(candidate.name.words) > 1 and candidate.name.words[-1].text[0].isupper()
    capitals = sum(count for spelling, count in spellings.items() if spelling[0].isupper())
    last_word = max(spellings, key=spellings.__getitem__).split()[-1]
    eponym = len(candidate.name.words) > 1 and last_word.islower() and bool(candidate.defined or candidate.described)
    return capitals > 0.7 * spellings.total() and not eponym


def _node(key: str, candidate: _Candidate) -> Node:
    aliases = [alias for alias in dict.fromkeys(candidate.aliases) if key_of(alias, candidate.language) != key]
    by_rules = candidate.glossary or candidate.defined or candidate.headed
    return Node(
        key,
        _best_spelling(candidate),
        candidate.language,
        aliases,
        by_model=candidate.proposed and not by_rules,
        definitions=[*candidate.glossary, *(candidate.defined or candidate.described[:1])],
        headed=candidate.headed,
    )


def _best_spelling(candidate: _Candidate) -> str:
    """As it is written inside a sentence: in the singular unless that is rare, and in lower case if it ever is."""
    spellings: dict[str, int] = defaultdict(int)
    for spelling, count in candidate.spellings.items():
        spellings[spelling] = count
    if not spellings:
        words = candidate.name.text.split()
        if candidate.cues[Cue.ABBREVIATED] and all(word[0].isupper() for word in words[-1:]):
            return candidate.name.text
        shouted = candidate.name.text.isupper() and len(words) > 1
        return " ".join(word.lower() if word[1:].islower() or shouted else word for word in words)
    common = [spelling for spelling, count in spellings.items() if count * 5 >= max(spellings.values())]
    return min(common, key=lambda spelling: (sum(map(str.isupper, spelling)), len(spelling), spelling))
