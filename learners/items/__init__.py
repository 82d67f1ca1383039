"""Where practice questions come from: banks, definitions and a chat model."""

from learners.items.using import usable_items
from learners.models import Item

__all__ = ["Item", "usable_items"]
