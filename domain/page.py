from pydantic import BaseModel


class Page(BaseModel, frozen=True):
    """What the student had open when they wrote. It comes from the browser, so it grants nothing."""

    title: str = ""
    url: str = ""
    module: int | None = None  # Moodle's course-module id

    @classmethod
    def known_by(cls, label: str | int) -> "Page":
        """From its module id, address or title alone."""
        if isinstance(label, int):
            return cls(module=label)
        return cls(url=label) if label.startswith(("http://", "https://", "/")) else cls(title=label)
