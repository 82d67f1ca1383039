"""Questions from one definition, with its rivals as distractors."""

import zlib
from collections.abc import Sequence
from itertools import product

from agents.wording import Wording
from domain.bloom import Bloom
from domain.exercises import Answer, Exercise, Kind, choice, matching, true_false
from domain.exercises.drafts import Definition, Draft, as_markdown
from domain.text import words

WORDING = Wording("quizmaster")

_DISTRACTORS, _FEWEST_DISTRACTORS = 3, 2
_LONGEST_TO_TYPE = 3  # words
_LONGEST_ACRONYM = 3  # letters


def from_definition(own: Definition, rivals: Sequence[Definition]) -> list[Draft]:
    """Every kind of question that can be asked without giving its answer away."""
    if _names_itself(own):
        return []
    drafts = [_typed_term(own)] if len(words(own.term)) <= _LONGEST_TO_TYPE else []
    # Where the meaning has a word of its term, some distractor must have that word too.
    telling = own.term_stems & own.meaning_stems
    terms = sorted(rivals, key=lambda rival: not telling <= rival.term_stems)[:_DISTRACTORS]
    if len(terms) >= _FEWEST_DISTRACTORS and telling <= terms[0].term_stems:
        drafts.append(_term_from_meaning(own, terms))
    discreet = [rival for rival in rivals if not _names_itself(rival)]
    meanings = sorted(discreet, key=lambda rival: not telling <= rival.meaning_stems)[:_DISTRACTORS]
    if len(meanings) >= _FEWEST_DISTRACTORS and telling <= meanings[0].meaning_stems:
        drafts += [_meaning_from_term(own, meanings), _matching(own, meanings)]
    if meanings:
        drafts.append(_true_or_false(own, meanings[0]))
    return drafts


def _names_itself(definition: Definition) -> bool:
    meaning = f" {' '.join(words(definition.meaning))} "
    has_alias = any(f" {' '.join(words(alias))} " in meaning for alias in definition.aliases)
    return has_alias or definition.term_stems <= definition.meaning_stems


def _typed_term(own: Definition) -> Draft:
    names = dict.fromkeys(form.replace("*", "\\*") for name in (own.term, *own.aliases) for form in _forms(name))
    answers = [Answer(value=name) for name in names]
    return Draft(
        "type the term", Exercise(kind=Kind.SHORT, stem=_say("type_term", own), answers=answers), _say("means", own)
    )


def _forms(name: str) -> list[str]:
    """Singular or plural makes no difference. A form that is no word does no harm, as nobody types it."""
    first, *others = name.split()
    if not others:
        return [name, *_in_either_number(first)] if len(first) > _LONGEST_ACRONYM else [name]
    ends = product(_in_either_number(first), _in_either_number(others[-1]))
    return [name, *(" ".join([start, *others[:-1], end]) for start, end in ends)]


def _in_either_number(word: str) -> list[str]:
    if word.endswith("s"):
        return [word, word[:-1], *[word[:-2]] * word.endswith("es")]
    return [word, f"{word}s", f"{word}es"]


def _term_from_meaning(own: Definition, rivals: Sequence[Definition]) -> Draft:
    wrong = [Answer(value=_term(rival), credit=0, feedback=_say("means", rival)) for rival in rivals]
    exercise = choice(_say("pick_term", own), [Answer(value=_term(own)), *wrong])
    return Draft("pick the term", exercise, _say("means", own), rivals=rivals)


def _meaning_from_term(own: Definition, rivals: Sequence[Definition]) -> Draft:
    wrong = [Answer(value=_meaning(rival), credit=0, feedback=_say("defines", rival)) for rival in rivals]
    exercise = choice(_say("pick_meaning", own), [Answer(value=_meaning(own)), *wrong])
    return Draft("pick the definition", exercise, _say("means", own), rivals=rivals)


def _true_or_false(own: Definition, rival: Definition) -> Draft:
    is_true = zlib.crc32(own.meaning.encode()) % 2 == 0  # the same at every study
    stem = WORDING.phrase("true_or_false", own.language, term=_term(own), meaning=_meaning(own if is_true else rival))
    exercise = true_false(stem, is_true, own.language, if_wrong="" if is_true else _say("defines", rival))
    return Draft("true or false", exercise, _say("means", own), rivals=[] if is_true else [rival])


def _matching(own: Definition, rivals: Sequence[Definition]) -> Draft:
    shown = sorted([own, *rivals[:_FEWEST_DISTRACTORS]], key=lambda definition: definition.term)
    exercise = matching(_say("match", own), [(_term(each), _meaning(each)) for each in shown])
    return Draft("match", exercise, bloom=Bloom.UNDERSTAND, rivals=rivals[:_FEWEST_DISTRACTORS])


def _say(phrase: str, definition: Definition) -> str:
    return WORDING.phrase(phrase, definition.language, term=_term(definition), meaning=_meaning(definition))


def _term(definition: Definition) -> str:
    """With a capital, so that a glossary's terms and the graph's look alike."""
    first = definition.term.split()[0]
    return as_markdown(definition.term[0].upper() + definition.term[1:] if first.islower() else definition.term)


def _meaning(definition: Definition) -> str:
    return as_markdown(definition.meaning, keep_code=True)
