"""The items of each kind of module, as the content token reads them. A quiz has none."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from moodle_client import texts
from moodle_client.client import MoodleClient
from moodle_client.contents import Module
from moodle_client.errors import NoPermission
from moodle_client.text import plain_name
from orchestrator.sync.items import Item, Origin, chapter_item, file_item, text_item

Listed = TypeVar("Listed")

_PAGE_FORMATS = {2: "text.txt", 4: "text.md"}  # Moodle's other formats are HTML


class ModuleReader:
    """Asks once for each of the course's lists, and only if a module needs it."""

    def __init__(self, client: MoodleClient, course_id: int, language: str) -> None:
        self._client, self._course_id, self._language = client, course_id, language
        self.by_kind: dict[str, Callable[[Module, Origin], list[Item]]] = {
            "page": self._page,
            "book": self._book,
            "label": self._label,
            "resource": self._files,
            "folder": self._files,
            "glossary": self._glossary,
            "assign": self._assignment,
            "forum": self._announcements,
        }

    def _page(self, module: Module, origin: Origin) -> list[Item]:
        page = _listed(self._pages, module)
        item = text_item(
            replace(origin, title=self._plain(page.name)), "content", page.content, modified=page.timemodified
        )
        return [replace(item, format=_PAGE_FORMATS.get(page.contentformat, item.format))]

    def _book(self, module: Module, origin: Origin) -> list[Item]:
        return [chapter_item(origin, file, self._plain(file.content or ""), self._client) for file in module.chapters]

    def _label(self, module: Module, origin: Origin) -> list[Item]:
        return [text_item(origin, "intro", module.description)]

    def _files(self, module: Module, origin: Origin) -> list[Item]:
        return [file_item(origin, file, self._client) for file in module.contents if file.type == "file"]

    def _glossary(self, module: Module, origin: Origin) -> list[Item]:
        url = f"{self._client.url}/mod/glossary/showentry.php?eid="
        return [
            text_item(
                origin, entry.id, entry.definition, self._plain(entry.concept), f"{url}{entry.id}", entry.timemodified
            )
            for entry in texts.entries_of(self._client, module.instance)
        ]

    def _assignment(self, module: Module, origin: Origin) -> list[Item]:
        description = _listed(self._descriptions, module)
        attachments = [file_item(origin, file, self._client) for file in description.introattachments]
        return [
            text_item(origin, "intro", description.intro, origin.title, modified=description.timemodified),
            *attachments,
        ]

    def _announcements(self, module: Module, origin: Origin) -> list[Item]:
        if _listed(self._forums, module).type != "news":
            return []
        url = f"{self._client.url}/mod/forum/discuss.php?d="
        return [
            text_item(
                origin,
                post.discussion,
                post.message,
                self._plain(post.subject),
                f"{url}{post.discussion}",
                post.modified,
            )
            for post in texts.discussions_of(self._client, module.instance)
            if post.is_for_everyone(time.time())
        ]

    @cached_property
    def _pages(self) -> dict[int, texts.Page]:
        return texts.pages_of(self._client, self._course_id)

    @cached_property
    def _descriptions(self) -> dict[int, texts.Description]:
        return texts.descriptions_of(self._client, self._course_id)

    @cached_property
    def _forums(self) -> dict[int, texts.Forum]:
        return texts.forums_of(self._client, self._course_id)

    def _plain(self, name: str) -> str:
        return plain_name(name, self._language)


def _listed(by_module: Mapping[int, Listed], module: Module) -> Listed:
    if module.id not in by_module:
        raise NoPermission("The course shows one, but Moodle does not give it to the content token.")
    return by_module[module.id]
