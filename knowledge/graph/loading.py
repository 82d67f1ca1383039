"""Reading a course's passages for the graph."""

import hashlib

from pydantic import TypeAdapter

from courses.access import student_clearance
from courses.models import Course
from domain.concepts import Proposal
from domain.text import words
from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Text
from knowledge.models import Document, Passage
from knowledge.outline import natural_order

PROPOSALS = TypeAdapter(Proposal)


def load_texts(course: Course) -> list[Text]:
    """In course order, each with what a chat model has found in it."""
    used = (document for document in course.documents.all() if not document.is_excluded)
    documents = sorted(used, key=lambda document: (document.position, natural_order(document.key)))
    surveys = dict(course.surveys.values_list("digest", "proposal"))
    student = student_clearance(course)
    texts = []
    for document in documents:
        on_subject, closed = is_on_subject(document), not student.admits(document.audience)
        rows = Passage.objects.filter(document=document).order_by("position")
        language = Language(document.language)
        for pk, text, headings, term, stressed in rows.values_list("pk", "text", "headings", "term", "stressed"):
            proposal = PROPOSALS.validate_python(surveys.get(digest_of(text), {}))
            texts.append(
                Text(pk, document.pk, language, text, tuple(headings), term, on_subject, closed, proposal, stressed)
            )
    return texts


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_on_subject(document: Document) -> bool:
    """Not "ACC101 syllabus" or "Programa de PY101", though "Estructura de un programa" is."""
    language = lexicon(Language(document.language))
    title = [word for word in words(document.title) if word.isalpha() and word not in language.tags]
    subject = set(title) - language.course_information - {"course", "curso", "asignatura"}
    return not (language.course_information.intersection(title) and not subject) and "syllabus" not in title
