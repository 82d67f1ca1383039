"""Reading a student's message as terms of a course's material."""

from dataclasses import dataclass
from itertools import pairwise

from domain.vocabulary import Language
from knowledge.bm25 import Mask
from knowledge.index import CourseIndex, pair
from knowledge.terms import STOP_WORDS, stems, words

_MAX_WORDS = 200
_MAX_RESPELLINGS = 6

# The words of greeting and asking, which say nothing about the subject.
_ASKING = {
    Language.ENGLISH: """hi hello hey thanks thank thx please pls plz sorry ok okay tutor professor could would
        might shall explain explained tell describe define meaning mean means meant definition help understand
        know want wanted wondering like need give show im ive id whats hows cant quick question bit really still
        confused briefly simply exactly also advance lot many much following kindly appreciate remind""",
    Language.SPANISH: """hola buenas buenos gracias favor porfa porfavor perdon disculpa oye vale profe profesor
        profesora tutor puedes podrias puede podria puedo explica explicame explicar explicarme explicas explique
        dime decir decirme describe describa define defina significa significado definicion ayuda ayudame ayudar
        ayudarme entiendo entender saber quiero quisiera gustaria necesito dame darme muestrame duda pregunta
        cuales cuanto cuanta cuantos cuantas muchas antemano brevemente exactamente bien sirve sirven siguiente
        siguientes""",
}
_FILLER = {language: STOP_WORDS[language] | set(_ASKING[language].split()) for language in Language}


@dataclass(frozen=True)
class Term:
    """One word of the question. It has a form for each language of the material in which it occurs."""

    word: str
    forms: dict[Language, int]
    stems: dict[Language, str]
    respelt: bool


@dataclass(frozen=True)
class Question:
    sequence: list[Term]

    @property
    def terms(self) -> list[Term]:
        return list({term.word: term for term in self.sequence}.values())

    @property
    def pairs(self) -> list[list[int]]:
        return [
            [pair(form, second.forms[language]) for language, form in first.forms.items() if language in second.forms]
            for first, second in pairwise(self.sequence)
        ]

    def key(self, language: Language) -> str:
        return " ".join(term.stems[language] for term in self.sequence if language in term.stems)


def read_question(
    text: str, language: Language, index: CourseIndex, visible: Mask, languages: set[Language]
) -> Question:
    found = words(text)
    subject = [word for word in found if word not in _FILLER[language]][:_MAX_WORDS]
    subject = [word for word in subject if not all(word in STOP_WORDS[other] for other in languages)]
    distinct = list(dict.fromkeys(subject))
    stemmed = {other: dict(zip(distinct, stems(distinct, other), strict=True)) for other in languages}
    terms = {}
    for word in distinct:
        its = {other: stemmed[other][word] for other in languages}
        forms = {o: index.term_numbers[o, s] for o, s in its.items() if (o, s) in index.term_numbers}
        terms[word] = Term(word, forms, its, False)
    return Question([terms[word] for word in subject])
