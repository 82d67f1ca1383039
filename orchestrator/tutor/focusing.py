"""Nodes that decide which of the student's files a message is about, and what it then asks."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from pydantic import SecretStr

from agents.receiver import Reading
from agents.translator import Detection
from domain.text import words
from domain.vocabulary import Intent, Language
from inference.chat import estimate_tokens
from inference.errors import ModelUnavailable
from inference.models import chat_model
from knowledge.terms import terms_of
from orchestrator.attachments.excerpts import excerpts
from orchestrator.attachments.keeping import FILES_A_MESSAGE
from orchestrator.engine import Step
from orchestrator.models import Attachment, Turn
from orchestrator.tutor import pointers
from orchestrator.tutor.attached import Attached, AttachedFile
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question

_SHARE_OF_THE_PROMPT = 0.45  # leaves room for the rules and the material, or for a draft under review
_LEAST_ROOM, _MOST_ROOM = 200, 6000  # tokens

_A_FILE = (
    r"files?|documents?|docs?|pdfs?|photos?|pictures?|images?|screenshots?|attach\w+|upload\w*"
    r"|archivos?|ficheros?|documentos?|fotos?|imagen(?:es)?|capturas?|adjunt\w+"
)
_WORK = (
    r"essay|draft|code|program|script|notebook|report|answers?|solution|work|working|notes|conclusion|introduction"
    r"|ensayo|redaccion|borrador|codigo|programa|informe|respuestas?|solucion|trabajo|apuntes|introduccion"
)
_A_PART = (
    r"questions?|exercises?|problems?|parts?|pages?|lines?|paragraphs?|sections?"
    r"|preguntas?|ejercicios?|problemas?|partes?|apartados?|incisos?|paginas?|lineas?|parrafos?|seccion"
)
_NTH = r"first|second|third|next|last|primer[oa]?|segund[oa]|tercer[oa]?|siguiente|ultim[oa]"
_ASKS_FOR_FEEDBACK = (
    r"wrong|right|correct\w*|check|review|feedback|mistakes?|errors?|bugs?|fix|improve|fail\w*|think"
    r"|mal|bien|revis\w+|corri[gj]\w+|correg\w+|errores|fall\w+|mejor\w+|opinas|parece"
)
_ASKS_FOR_SENSE = r"explain|summar\w+|mean\w*|about|expli\w+|resum\w+|significa|trata"
_ASKS_FOR_NO_LESSON = (
    r"when|where|due|deadline|late|submit\w*|grades?|quiz|test|practi[cs]\w+|plan|path|study"
    r"|cuando|donde|fecha|plazo|entreg\w+|notas?|calificacion\w*|preguntame|preguntas|prueba|ruta|estudi\w+"
)
_COMPARES = r"compar\w+|earlier|previous|before|both|anterior\w*|antes|amb[oa]s"

_POINTS_AT_A_FILE = re.compile(
    rf"\b(?:(?:the|this|that|my|these|el|la|del|al|est[ea]s?|es[ea]|mis?|l[oa]s) (?:\w+ )?(?:{_A_FILE})"
    rf"|(?:my|mis?) (?:\w+ )?(?:{_WORK})|(?:{_A_PART}) (?:\d+[a-z]?|[b-d])|(?:{_NTH}) (?:{_A_PART}))\b"
)
_THING = (
    r"(?:files?|documents?|docs?|pdfs?|photos?|pictures?|images?|screenshots?|essay|notes|archivos?|ficheros?"
    r"|documentos?|fotos?|imagen(?:es)?|capturas?|ensayo|apuntes)"
)
_WAS_ATTACHED = re.compile(
    rf"\b(?:(?:{_THING}|what) (?:that |which )?(?:i|ive) (?:have |just )?(?:attached|(?:sent|gave|showed) you)"
    rf"|attached {_THING}|(?:my|the) attachments?|{_THING} adjunt[oa]s?"
    rf"|(?:{_THING}|lo) que (?:(?:te )?(?:adjunte|he adjuntado|acabo de adjuntar)|te (?:envie|mande|pase)))\b"
)
# These may as well have gone to Moodle, so they count only when the contents are asked for.
_WAS_SENT = re.compile(
    rf"\b{_THING} (?:(?:that |which )?(?:i|ive) (?:have |just )?(?:uploaded|sent|shared)"
    r"|que (?:subi|envie|mande|comparti|he subido|acabo de subir))\b"
)
_ASKS_FOR_CONTENTS = rf"{_ASKS_FOR_SENSE}|says?|said|read|dice|decia|pone|ponia|lee|leer"
_IS_IN_MOODLE = (
    r"moodle|submi\w+|handed|assignments?|homework|forum|teacher|due|deadline|late|graded?|marked"
    r"|entreg\w+|tareas?|foro|docente|profesora?|plazo|tarde|notas?|calific\w+"
)
_LONGEST_MENTION = 200  # characters; a longer message may bring the text itself
_SAYS_NOTHING_OF_THE_SUBJECT = re.compile(
    rf"{_A_FILE}|{_WORK}|{_A_PART}|{_NTH}|{_ASKS_FOR_FEEDBACK}|{_ASKS_FOR_SENSE}|\d+"
    r"|here|look|solve|help|stuck|aqui|est[eao]s?|mira\w*|resuelve\w*|resolver|ayud\w+"
)
_TAUGHT = (Intent.CONCEPTUAL, Intent.PROCEDURAL, Intent.REVIEW)
_OWN_BUSINESS = (Intent.ADMINISTRATIVE, Intent.PRACTICE, Intent.PLAN)


def focus(
    message: str, question: Question, attached: Attached, detection: Detection, history: History, turn: Turn, step: Step
) -> Attached:
    """What this gives is all that later nodes screen, search by and show to a model, so none sees more than another."""
    files = [file for file in attached.files if file.is_new]
    may_mean_earlier = question.intent not in _OWN_BUSINESS or points_at_a_file(message)
    if may_mean_earlier and not _is_own_business(message, question) and (not files or _says(_COMPARES, message)):
        files += _meant(message, question, attached, history, detection.language)
    files = list({file.text or file.id: file for file in files}.values())[:FILES_A_MESSAGE]  # a retry copies its files
    Attachment.objects.filter(pk__in=[file.id for file in files]).update(last_used_in=turn)
    asked = "\n".join({question.text: None, message: None})
    chosen = excerpts([file.text for file in files], asked, detection.language, _room(asked))
    step.decision = f"files in view: {len(files)}"
    return Attached(
        [
            replace(file, words=SecretStr(text), is_excerpt=text != file.text)
            for file, text in zip(files, chosen, strict=True)
        ]
    )


def reframe(message: str, question: Question, reading: Reading, attached: Attached) -> Question:
    """Beside a file, "what's wrong here?" is neither small talk nor about the last answer or the open page."""
    if not attached.files or _is_own_business(message, question):
        return question
    if question.follow_up and question.intent in _TAUGHT and not (attached.is_new or points_at_a_file(message)):
        return replace(question, about_a_file=True)
    subject = subject_of(message)
    if not (attached.readable or subject):
        return Question(Intent.FOLLOWUP, message, "", message)
    if not attached.readable:
        return question
    return Question(_intent(message, reading), message, reading.topic if subject else "", message, about_a_file=True)


def speaks_of_an_attachment(message: str) -> bool:
    """Of a file given to the tutor, unlike one that was submitted in Moodle."""
    if len(message) > _LONGEST_MENTION or _says(_IS_IN_MOODLE, message):
        return False
    said = " ".join(words(message))
    return bool(_WAS_ATTACHED.search(said) or (_WAS_SENT.search(said) and _says(_ASKS_FOR_CONTENTS, message)))


def subject_of(message: str) -> list[str]:
    """The words that are about the course, and not about the file."""
    if pointers.asks_where_to_begin(message):
        return []
    return [word for word in pointers.named_words(message) if not _SAYS_NOTHING_OF_THE_SUBJECT.fullmatch(word)]


def _intent(message: str, reading: Reading) -> Intent:
    if reading.intent in _TAUGHT and subject_of(message):
        return reading.intent
    for cues, intent in (_ASKS_FOR_FEEDBACK, Intent.REVIEW), (_ASKS_FOR_SENSE, Intent.CONCEPTUAL):
        if _says(cues, message):
            return intent
    return Intent.PROCEDURAL


def _meant(
    message: str, question: Question, attached: Attached, history: History, language: Language
) -> list[AttachedFile]:
    """Of the files that came with earlier messages."""
    earlier = [file for file in attached.readable if not file.is_new]
    said = f" {' '.join(words(message))} "
    if named := [file for file in earlier if f" {' '.join(words(file.name.get_secret_value()))} " in said]:
        return named
    thread = {past.answer.turn_id for past in history.thread}
    at_hand = [file for file in earlier if file.last_used_in in thread or not file.is_screened]
    if points_at_a_file(message):
        return at_hand or earlier
    if question.intent in (Intent.SOCIAL, Intent.MOTIVATIONAL):
        return []
    asked = terms_of(" ".join(subject_of(message)), language)
    if at_hand and (question.follow_up or question.query != message or not asked):
        return at_hand
    # A question that stands on its own leaves graded work behind, as it does when the work was typed.
    return [file for file in earlier if not file.is_graded and 2 * len(asked & _terms(file, language)) > len(asked)]


def _terms(file: AttachedFile, language: Language) -> set[str]:
    return terms_of(f"{PurePosixPath(file.name.get_secret_value()).stem} {file.text}", language)


def points_at_a_file(message: str) -> bool:
    return bool(_POINTS_AT_A_FILE.search(" ".join(words(message)))) or speaks_of_an_attachment(message)


def _is_own_business(message: str, question: Question) -> bool:
    """The receiver sees no file, so it takes "check my assignment" for a question about Moodle."""
    asks_for_no_lesson = _says(_ASKS_FOR_NO_LESSON, message) and not pointers.asks_where_to_begin(message)
    return question.intent in _OWN_BUSINESS and asks_for_no_lesson


def _says(cues: str, message: str) -> bool:
    return any(re.fullmatch(cues, word) for word in words(message))


def _room(asked: str) -> int:
    with suppress(ModelUnavailable):
        room = int(chat_model("pedagogical").prompt_budget * _SHARE_OF_THE_PROMPT) - estimate_tokens(asked)
        return max(_LEAST_ROOM, min(room, _MOST_ROOM))
    return _MOST_ROOM
