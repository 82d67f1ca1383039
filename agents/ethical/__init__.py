"""The ethical agent: nothing reaches a student unchecked.

Code reads each message (`signs_of_self_harm`, `risks_in`) and each paragraph of a reply (`screen_paragraph`).
`resembles_self_harm` judges the same message by its embedding, for the wordings that rules miss.
A model reads only the replies that code holds back (`review_reply`).
On graded work, both look for more help than the teacher allows (`giveaways_in`).
"""

from agents.ethical.giveaways import giveaways_in
from agents.ethical.messages import filtered_message, graded_notice, pointers_message, support_message, withheld_message
from agents.ethical.record import Record
from agents.ethical.resemblance import prepare, resembles_self_harm
from agents.ethical.review import Review, Verdict, review_reply
from agents.ethical.risks import Harm, Risk, harms_in, risks_in
from agents.ethical.screening import Removal, Screening, screen_paragraph
from agents.ethical.self_harm import signs_of_self_harm
from agents.ethical.sources import without_addresses

__all__ = [
    "Harm",
    "Record",
    "Removal",
    "Review",
    "Risk",
    "Screening",
    "Verdict",
    "filtered_message",
    "giveaways_in",
    "graded_notice",
    "harms_in",
    "pointers_message",
    "prepare",
    "resembles_self_harm",
    "review_reply",
    "risks_in",
    "screen_paragraph",
    "signs_of_self_harm",
    "support_message",
    "withheld_message",
    "without_addresses",
]
