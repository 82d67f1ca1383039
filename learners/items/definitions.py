"""The definitions that a course's material gives, and which of them a student could confuse."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from courses.models import Course
from domain.exercises.drafts import Definition
from domain.text import fold
from domain.vocabulary import Language
from knowledge.graph.material import Text
from knowledge.graph.phrases import key_of
from knowledge.models import Concept, Mention
from knowledge.sentences import sentences
from knowledge.terms import terms_of

_DEFINES = re.compile(
    r"(?:[^,;:]{2,40}, )??(?P<term>[^,;:]{2,80}?)(?: \([^()]{1,40}\)|, (?:also|también|or|o) [^,]{1,60},)?"
    r" (?:(?:is|are) defined as|refers? to|involves|se definen? como|consiste en"
    r"|(?:is|are|es|son)(?= (?:an?|the|any|those|un|una|el|la|los|las|aquell[oa]s?) "
    r"| (?:\w+ ){1,2}(?:that|which|who|que) ))"
    r" (?P<meaning>.+)"
)
_NAMES = re.compile(
    r"(?P<meaning>(?:The|An?|El|La|Los|Las|Una?) [^,;:]+?)"
    r" (?:(?:is|are) (?:called|known as)|se (?:llaman?|denominan?)) (?P<term>[^,;:]+)\."
)
_CONTRAST = re.compile(r"; |, (?:whereas|while|and it|mientras que) ")
# A meaning that points at its surroundings, or only passes judgement, does not stand alone.
_LEANS_ON_CONTEXT = re.compile(
    r"\b(?:this|these|above|below,|following|figure|table|opposite|former|latter|we|our|example|same as"
    r"|este|esta|estos|estas|anterior|siguientes?|figura|tabla|ejemplo)\b|[$€]\s?\d|^one\b"
    r"|, (?:so(?! that)|even though|although|and (?:each|they)|asi que|aunque)\b"
    r"|^\w+ (?:que|\w+iest|optimal|ideal|tool|foundation|basis|most|best|first|second|last|next"
    r"|only|one|same|other|very|good|great|key|important|useful"
    r"|essential|critical|common|major|main|primary|mas|mejor|mismo|misma)\b"
)
_MEANING_LENGTHS = range(4, 41)  # in words
_LONGEST_SENTENCE = 500  # characters
_NEARBY = 20  # definitions on each side
_GENUS = 5  # the words that open a meaning, and say what kind of thing it is
_SAME_MEANING = 0.7
_RIVALS = 6


@dataclass(frozen=True)
class Defined:
    definition: Definition
    text: Text
    concept: Concept | None

    @property
    def is_worth_asking(self) -> bool:
        return bool(self.text.term or (self.concept and self.concept.core))


def find_definitions(course: Course, texts: Sequence[Text]) -> list[Defined]:
    """One for each term, in course order: from material that students see if possible, and then from a glossary."""
    concepts = list(course.concepts.defer("vector"))
    by_key = {key_of(alias, Language(each.language)): each for each in concepts for alias in each.aliases}
    by_key |= {concept.key: concept for concept in concepts}
    defining = set(Mention.objects.filter(concept__course=course, defines=True).values_list("passage", flat=True))
    best: dict[str, Defined] = {}
    for text in sorted(texts, key=lambda text: (text.closed, not text.term)):
        for term, meaning in _claims(text) if text.term or (text.on_subject and text.id in defining) else ():
            key = key_of(term, text.language)
            concept = by_key.get(key)
            if (text.term or concept) and not (concept and concept.hidden):
                name = text.term or (concept.name if concept else term)
                aliases = [concept.name, *concept.aliases] if concept else []
                stems = (frozenset(terms_of(part, text.language)) for part in (name, meaning))
                definition = Definition(name, meaning, text.language, text.id, next(stems), next(stems), aliases)
                best.setdefault(concept.key if concept else key, Defined(definition, text, concept))
    order = {text.id: place for place, text in enumerate(texts)}
    return sorted(best.values(), key=lambda defined: order[defined.text.id])


def _claims(text: Text) -> Iterator[tuple[str, str]]:
    """Terms with their meanings."""
    lines = "\n".join(text.text.split("```")[::2]).splitlines()
    prose = [sentence for line in lines for sentence in sentences(line)]
    for sentence in prose[:1] if text.term else prose:
        if len(sentence) > _LONGEST_SENTENCE:
            continue
        found = _NAMES.fullmatch(sentence) or _DEFINES.fullmatch(sentence)
        if text.term:
            repeats_term = found and key_of(found["term"], text.language) == key_of(text.term, text.language)
            term, meaning = text.term, found["meaning"] if found and repeats_term else sentence
        elif found and sentence.endswith((".", ":")):
            term, meaning = found["term"], _CONTRAST.split(found["meaning"])[0]
        else:
            continue
        if len(meaning.split()) in _MEANING_LENGTHS and (text.term or not _LEANS_ON_CONTEXT.search(fold(meaning))):
            yield term, meaning[0].upper() + meaning[1:].rstrip(".:")


def with_rivals(found: Sequence[Defined]) -> Iterator[tuple[Defined, list[Definition]]]:
    """Each that is worth asking, with the others that are most like it and that its readers can be expected to see."""
    sharing = defaultdict(list)
    for place, defined in enumerate(found):
        for stem in defined.definition.term_stems:
            sharing[stem].append(place)
    for place, defined in enumerate(found):
        if not defined.is_worth_asking:
            continue
        near = set(range(max(0, place - _NEARBY), min(len(found), place + _NEARBY + 1)))
        near.update(other for stem in defined.definition.term_stems for other in sharing[stem][: 2 * _NEARBY])
        ranked = sorted(near, key=lambda other: (-_likeness(defined, found[other], abs(other - place)), other))
        rivals: list[Definition] = []
        for other in (found[other] for other in ranked):
            is_seen = not other.text.closed or other.text.document == defined.text.document
            chosen = [defined.definition, *rivals]
            if len(rivals) < _RIVALS and is_seen and all(_are_distinct(other.definition, each) for each in chosen):
                rivals.append(other.definition)
        yield defined, rivals


def _likeness(first: Defined, second: Defined, distance: int) -> float:
    one, other = first.definition, second.definition
    in_words = _overlap(one.term_stems, other.term_stems) + 2 * _overlap(one.meaning_stems, other.meaning_stems)
    return in_words + 0.2 * (first.text.document == second.text.document) + 0.3 / (1 + distance)


def _are_distinct(first: Definition, second: Definition) -> bool:
    """Neither is a kind of the other, or its synonym: what defines a while loop is also true of a loop."""
    for one, other in ((first, second), (second, first)):
        genus = terms_of(" ".join(other.meaning.split()[:_GENUS]), other.language)
        if one.term_stems <= other.term_stems or one.term_stems <= genus:
            return False
    return first.language is second.language and _overlap(first.meaning_stems, second.meaning_stems) < _SAME_MEANING


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / (len(first | second) or 1)
