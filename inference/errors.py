"""How a model call can fail. Messages never hold a key, a prompt or a reply."""


class ModelError(Exception):
    pass


class ModelUnavailable(ModelError):
    """None is set, it is still being fetched, or its endpoint keeps failing."""


class ContentFiltered(ModelError):
    """The provider refused the prompt or the answer."""

    def __init__(self, *, self_harm: bool = False) -> None:
        super().__init__("The provider's content filter refused the request.")
        self.self_harm = self_harm


class EmptyAnswer(ModelError):
    """Nothing fit to show came back, as when reasoning used the whole output budget."""


class MalformedAnswer(ModelError):
    """The answer broke off, held tool markup or did not follow the schema."""
