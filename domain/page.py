from pydantic import BaseModel


class Page(BaseModel, frozen=True):
    """What the student had open when they wrote. It comes from the browser, so it grants nothing."""

    title: str = ""
    url: str = ""
    module: int | None = None  # Moodle's course-module id
