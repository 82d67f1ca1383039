"""What one clause says about the previous answer."""

from enum import Enum, auto

from rl.keywords.clauses import Clause
from rl.keywords.phrases import phrase

_SIGNS = "{bad_sign} | {good_sign} | {needed}"


class Says(Enum):
    COMPLAINT = auto()  # plainly about the answer: "your code fails"
    TROUBLE = auto()  # about the answer unless something else is in view: "it doesn't work"
    SUCCESS = auto()  # "now I get it"
    COURTESY = auto()  # "thanks", "great": may be mere manners
    FILLER = auto()
    OTHER = auto()


def read_clause(clause: Clause) -> Says:
    if clause.has("{no_verdict}"):
        return Says.OTHER
    if asserts(clause, "{understatement}"):
        return Says.SUCCESS
    if asserts(clause, "{complaint}") or clause.has("{rhetorical_complaint}") or _judges(clause, "{unkind_word}"):
        return Says.COMPLAINT
    if asserts(clause, "{trouble}") or _amounts_to(clause, "{trouble_alone}"):
        return Says.TROUBLE
    for says, anywhere, alone in (
        (Says.SUCCESS, "{success}", "{success_alone}"),
        (Says.COURTESY, "{thanks}", "{praise_alone}"),
    ):
        if asserts(clause, anywhere) or _amounts_to(clause, alone):
            return says
    if _judges(clause, "{kind_word}"):
        return Says.SUCCESS
    return Says.FILLER if _is_filler(clause.text) else _read_reaction(clause)


def _read_reaction(clause: Clause) -> Says:
    """A statement with no subject matter in it can only be about the answer, so single words may decide."""
    if clause.is_question or clause.has("{request} | {supposing} | {about_themselves}"):
        return Says.OTHER
    strays = phrase(f"{_SIGNS} | {{small_talk}} | {{negation}} | {{filler}}").sub("", clause.text).split()
    if strays and not _can_pass_over(strays, clause):
        return Says.OTHER
    is_interjection = clause.opens_with("no {subject}")
    statement = Clause(clause.text.removeprefix("no "), is_question=False) if is_interjection else clause
    if statement.has("{bad_sign}"):
        return Says.OTHER if statement.has("{negation} [_] [_] {bad_sign}") else Says.TROUBLE
    if statement.has("{negation}"):
        return Says.TROUBLE if statement.has("{good_sign} | {needed}") else Says.OTHER
    return Says.COURTESY if clause.has("{good_sign}") and clause.has("{stating}") else Says.OTHER


def _can_pass_over(strays: list[str], clause: Clause) -> bool:
    """One unknown word is allowed in "that was oddly clear", but not as the thing judged: "that's bad debt"."""
    if len(strays) > 1 or not clause.opens_with("[{filler}] {pointing}"):
        return False
    signs = phrase(_SIGNS)
    before, _, after = f" {clause.text}".partition(f" {strays[0]} ")
    return bool(signs.search(after)) and not signs.search(f"{before} ")


def asserts(clause: Clause, notation: str) -> bool:
    """Whether the clause states such a phrase, rather than denying, supposing or asking it."""
    match = phrase(notation).search(clause.text)
    if match is None:
        return False
    before = clause.text[: match.start()]
    if clause.is_question and match.end() == len(clause.text) and not _is_filler(before):
        return False
    is_asked = phrase("[{filler}]+ {question_opener}").match(before)
    is_interjection = _is_filler(before) and phrase("{subject}").match(match[0])  # the "no" of "no that's wrong"
    is_denied = not is_interjection and phrase("{negation} [_] [{article}] $").search(before)
    return not (is_asked or is_denied or phrase("{supposing}").search(before))


def _judges(clause: Clause, words: str) -> bool:
    """Whether a statement about the answer ends on such a word, however it gets there."""
    if clause.is_question or not clause.has("{about_the_answer}") or clause.has("{request} | {elsewhere}"):
        return False
    is_subject_matter = clause.has(f"{{concerning}} [{{article}}] [_] {words} $")  # "your example of a normal good"
    return not is_subject_matter and asserts(clause, f"{words} [{{article}}] [{{answer}}] {{stops}}")


def _amounts_to(clause: Clause, notation: str) -> bool:
    """Whether such a phrase is all that the clause says: "perfect" but not "perfect competition"."""
    match = phrase(f"{notation} ({{filler}} | $ | {{next_request}} | {notation})").search(clause.text)
    if match is None or not _is_filler(clause.text[: match.start()]):
        return False
    rest = phrase(notation).sub("", clause.text[match.start() :])
    request = phrase("{next_request}").search(rest)
    if request:
        return _is_filler(rest[: request.start()])
    return _is_filler(rest) and not clause.is_question


def _is_filler(text: str) -> bool:
    return not phrase("{filler}").sub("", text)
