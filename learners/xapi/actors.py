"""Finding a statement's actor among the people enrolled. Nobody is ever created."""

import hashlib
from functools import cached_property

from courses.models import Enrolment
from courses.moodle import moodle_of
from learners.models.xapi import XapiCredential
from learners.xapi.statements import Account, Actor


class UnknownActor(Exception):
    """The message tells the sender why."""


class Roster:
    def __init__(self, credential: XapiCredential) -> None:
        self._credential = credential
        enrolments = list(credential.course.enrolments.filter(active=True).select_related("person"))
        self._by_username = {each.person.username.lower(): each for each in enrolments}
        self._by_moodle_id = {str(each.person.moodle_id): each for each in enrolments if each.person.moodle_id}

    def find(self, actor: Actor) -> Enrolment:
        if actor.kind != "Agent":
            raise UnknownActor("The actor must be one person. Send a statement for each member of a group.")
        if actor.account:
            found, hint = self._with_account(actor.account), "`account.name` must be their username"
        elif actor.mbox or actor.mbox_sha1sum:
            address = (actor.mbox or "").strip().lower().removeprefix("mailto:")
            found = self._by_address.get(address) or self._by_address_digest.get((actor.mbox_sha1sum or "").lower())
            hint = "an address must be their username, or their username at the credential's mail domain"
        else:
            raise UnknownActor("The actor needs an `account`, an `mbox` or an `mbox_sha1sum`.")
        if found is None:
            raise UnknownActor(f"The actor is not enrolled in this course ({hint}).")
        return found

    def _with_account(self, account: Account) -> Enrolment | None:
        """Moodle's own statements give a user's id or their username, depending on a setting."""
        name = account.name.strip().lower()
        is_moodles = account.home_page and account.home_page.rstrip("/").lower() == self._moodle_url
        named, numbered = self._by_username.get(name), self._by_moodle_id.get(name) if is_moodles else None
        if named and numbered and named != numbered:
            raise UnknownActor("`account.name` is one person's username and another's Moodle id.")
        return named or numbered

    @cached_property
    def _moodle_url(self) -> str:
        moodle = moodle_of(self._credential.course.site)
        return moodle.url.lower() if moodle else ""

    @cached_property
    def _by_address(self) -> dict[str, Enrolment]:
        domain = self._credential.mail_domain.lower()
        at_domain = {f"{name}@{domain}": each for name, each in self._by_username.items() if domain}
        return at_domain | {name: each for name, each in self._by_username.items() if "@" in name}

    @cached_property
    def _by_address_digest(self) -> dict[str, Enrolment]:
        return {
            hashlib.sha1(f"mailto:{address}".encode(), usedforsecurity=False).hexdigest(): each
            for address, each in self._by_address.items()
        }
