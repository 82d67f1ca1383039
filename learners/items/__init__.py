"""Where practice questions come from: banks, definitions and a chat model."""

from learners.items.banks import MAX_BYTES
from learners.items.banks.entries import cause_of
from learners.items.commissioning import commission_items
from learners.items.importing import EXAM_WARNING, import_bank
from learners.items.mapping import map_items
from learners.items.refreshing import refresh_items
from learners.items.reviewing import choose_concept, decide, edit, in_category, key_lines, release, reworded, withdraw
from learners.items.using import standing_of, usable_items
from learners.models import Item

__all__ = [
    "EXAM_WARNING",
    "MAX_BYTES",
    "Item",
    "cause_of",
    "choose_concept",
    "commission_items",
    "decide",
    "edit",
    "import_bank",
    "in_category",
    "key_lines",
    "map_items",
    "refresh_items",
    "release",
    "reworded",
    "standing_of",
    "usable_items",
    "withdraw",
]
