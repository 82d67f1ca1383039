"""Every phrase that might be a concept, with all that the material shows about it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest

from knowledge.graph import spotting
from knowledge.graph.material import Statement, Text
from knowledge.graph.phrases import Matcher, Sentence, parse
from knowledge.graph.spotting import Cue, Spot

LONGEST_NAME = 120
_ASIDE = re.compile(r"\s?\(([^()]*)\)")
_QUOTED_WORD = re.compile(r'[“"«](\w{4,30})[”"»]')
_EXAMPLE_FROM = 0.04  # the share of a passage's words that are figures


@dataclass(slots=True)
class Candidate:
    name: Sentence
    cues: set[Cue] = field(default_factory=set)
    aliases: list[str] = field(default_factory=list)
    glossary: list[Statement] = field(default_factory=list)
    proposed: list[Statement] = field(default_factory=list)
    defined: list[Statement] = field(default_factory=list)
    described: list[Statement] = field(default_factory=list)
    headed: list[Text] = field(default_factory=list)
    used_in: set[int] = field(default_factory=set)  # the passages, worked examples aside, that have it as a phrase
    in_examples: set[int] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)  # inside a sentence, where capitals mean something
    occurrences: int = 0
    as_noun: int = 0  # occurrences that are not an adjective's or a verb's
    listed: bool = False  # in one sentence with two others of its kind


class Candidates(dict[str, Candidate]):
    def __init__(self, texts: list[Text]) -> None:
        self._opened: set[Sentence] = set()
        for text in texts:
            self._read_given_names(text)
            if text.on_subject:
                self._read_headings(text)
                self._read_sentences(text)
                self._read_stressed(text)
        self._count(texts)

    def _named(self, name: Sentence) -> Candidate:
        return self.get(name.key()) or self.setdefault(name.key(), Candidate(name))

    def _at(self, sentence: Sentence, spot: Spot) -> Candidate:
        candidate = self.get(sentence.key(spot.start, spot.end)) or self._named(sentence.part(spot.start, spot.end))
        candidate.cues.add(spot.cue)
        if spot.alias and spot.alias not in candidate.aliases:
            candidate.aliases.append(spot.alias)
        return candidate

    def _read_given_names(self, text: Text) -> None:
        name = parse(_ASIDE.sub("", text.term).strip(" :."), text.language)
        if name.key() and len(name.text) <= LONGEST_NAME:
            candidate = self._named(name)
            candidate.name = name
            candidate.glossary += [Statement(text, sentence) for sentence in text.sentences[:1] or [name]]
            candidate.aliases += [aside for aside in _ASIDE.findall(text.term) if aside.isupper()]
        for proposed in text.proposal.concepts:
            quote = Statement(text, parse(proposed.quote, text.language))
            self._named(parse(proposed.name, text.language)).proposed.append(quote)

    def _read_headings(self, text: Text) -> None:
        for heading in text.titles:
            if heading not in self._opened:
                self._opened.add(heading)
                named = [self._at(heading, spot) for spot in spotting.in_heading(heading)]
                for _, name in spotting.coordinated(heading):
                    named.append(self._named(parse(name, text.language)))
                    named[-1].cues.add(Cue.HALF_SAID)
                for candidate in named:
                    candidate.headed.append(text)

    def _read_sentences(self, text: Text) -> None:
        tags = "".join(sentence.tags for sentence in text.sentences)
        has_figures = tags.count("#") > _EXAMPLE_FROM * len(tags)
        for sentence, following in zip_longest(text.sentences, text.sentences[1:]):
            general = not has_figures and not sentence.in_example
            of_a_kind: dict[str, dict[str, Candidate]] = {}
            for name in spotting.qualities(sentence) if general else []:
                self._explained(parse(name, text.language), Cue.DESCRIBED, Statement(text, sentence))
            for spot in [
                *spotting.in_sentence(sentence),
                *(spotting.taken_up(sentence, following) if following else []),
            ]:
                candidate = self._at(sentence, spot)
                if spot.cue is Cue.USED:
                    (candidate.used_in if general else candidate.in_examples).add(text.id)
                    if general and spot.end - spot.start > 1:
                        of_a_kind.setdefault(candidate.name.head, {})[candidate.name.key()] = candidate
                elif spot.cue is Cue.DEFINED and (general or _holds_anywhere(sentence, spot)):
                    candidate.defined.append(Statement(text, sentence))
                elif general or spot.cue is Cue.ABBREVIATED or _holds_anywhere(sentence, spot):
                    candidate.described.append(Statement(text, sentence))
            for kind in of_a_kind.values():
                for candidate in kind.values() if len(kind) > 2 and "n," in sentence.tags else []:
                    candidate.listed = True

    def _read_stressed(self, text: Text) -> None:
        """Bold and italics mark a term at once. Quotation marks round one word do if it happens again."""
        marked = [(phrase, Cue.STRESSED) for phrase in text.stressed]
        for phrase, cue in [*marked, *((word, Cue.DISCUSSED) for word in _QUOTED_WORD.findall(text.text))]:
            name = parse(phrase.strip(" .,:"), text.language)
            sentence = next((sentence for sentence in text.sentences if phrase in sentence.text), None)
            if sentence and (whole := spotting.WHOLE_NAME.fullmatch(name.tags)):
                self._explained(name.part(*whole.span("name")), cue, Statement(text, sentence))

    def _explained(self, name: Sentence, cue: Cue, statement: Statement) -> None:
        candidate = self._named(name)
        candidate.cues.add(cue)
        candidate.described.append(statement)

    def _count(self, texts: list[Text]) -> None:
        matcher = Matcher(self)
        for text in texts:
            for sentence in text.sentences:
                tags = f"^{sentence.tags}$"
                in_prose = sentence.tags.endswith(".") and not sentence.text.startswith("|")
                for candidate, start, end in matcher.every(sentence):
                    candidate.occurrences += 1
                    candidate.as_noun += sentence.is_noun(start, end)
                    if in_prose and tags[start] not in "^:q*.":
                        candidate.spellings[sentence.spelling(start, end)] += 1


def _holds_anywhere(sentence: Sentence, spot: Spot) -> bool:
    """Even amid an example, "…is called X" and a sentence that opens with "An X is…" speak of X in general."""
    before = sentence.tags[max(0, spot.start - 4) : spot.start]
    opens = before in ("", "a") or (before == "t" and spot.end - spot.start > 1)
    is_glossed = spot.end - spot.start > 1 and sentence.tags.startswith(",an", spot.end)
    return "k" in before or is_glossed or (opens and "#" not in sentence.tags)
