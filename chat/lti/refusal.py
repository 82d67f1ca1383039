class Refusal(Exception):
    """A launch or registration that cannot go on. `reason` names its entry in phrases.toml.

    `detail` is for the page and the log, so it never holds a token or a claim: `return_url` has a session key in it.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason
        self.detail = detail
