"""How a sender says that it sent nothing. Each message is one line for staff, with no personal text."""


class TryLater(Exception):
    pass


class Undeliverable(Exception):
    """Trying again would not help."""


class NotNeeded(Exception):
    """Events have overtaken it."""
