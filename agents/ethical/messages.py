"""What the student reads in place of an answer."""

from agents.wording import Wording
from domain.scaffolding import HelpLevel
from domain.vocabulary import Language

WORDING = Wording("ethical")


def support_message(language: Language, contacts: str, *, flagged: bool = True) -> str:
    """`contacts` is staff's own Markdown. Pass `flagged=False` when the flag for staff could not be saved."""
    contacts = "  \n".join(contacts.strip().splitlines())  # hard breaks keep one contact a line
    paragraphs = [
        WORDING.phrase("support_opening", language),
        WORDING.phrase("site_contacts" if contacts else "general_advice", language, contacts=contacts),
        WORDING.phrase("unwatched_but_flagged" if flagged else "unwatched", language),
    ]
    return "\n\n".join(paragraphs)


def withheld_message(language: Language) -> str:
    return WORDING.phrase("withheld", language)


def filtered_message(language: Language) -> str:
    return WORDING.phrase("filtered", language)


def graded_notice(level: HelpLevel, language: Language) -> str:
    return WORDING.phrase(f"graded_{level}", language)


def pointers_message(places: list[str], language: Language) -> list[str]:
    """`places` are Markdown."""
    notice = WORDING.phrase("graded_pointers", language)
    if not places:
        return [notice, WORDING.phrase("no_pointers", language)]
    return [notice, "\n".join(f"- {place}" for place in places), WORDING.phrase("after_pointers", language)]
