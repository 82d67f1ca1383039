"""A course's roster, and its people's accounts."""

from collections.abc import Sequence

from moodle_client.client import MoodleClient, Reply
from moodle_client.paging import every_page

PAGE_SIZE = 200


class _Role(Reply):
    shortname: str


class MemberGroup(Reply):
    id: int
    name: str


class Member(Reply):
    """Moodle leaves out a field that the token may not read."""

    id: int
    username: str = ""
    fullname: str = ""
    email: str = ""
    roles: list[_Role] | None = None
    groups: list[MemberGroup] = []


class Account(Reply):
    id: int
    suspended: bool | None = None
    timezone: str | None = None  # "99" means the site's


def members_of(client: MoodleClient, course_id: int, *, only_active: bool = False) -> list[Member]:
    """Nothing marks a suspended or ended enrolment: it is only absent from the active ones."""

    def page(number: int) -> list[Member]:
        options = {
            **({"onlyactive": 1} if only_active else {}),
            "userfields": "id,username,fullname,email,roles,groups",
            "limitfrom": number * PAGE_SIZE,
            "limitnumber": PAGE_SIZE,
        }
        pairs = [{"name": name, "value": value} for name, value in options.items()]
        return client.call("core_enrol_get_enrolled_users", list[Member], courseid=course_id, options=pairs)

    return every_page(page)


def accounts_of(client: MoodleClient, user_ids: Sequence[int]) -> dict[int, Account]:
    """The only place that tells of a suspended account."""
    batches = (list(user_ids[start : start + PAGE_SIZE]) for start in range(0, len(user_ids), PAGE_SIZE))
    return {
        account.id: account
        for batch in batches
        for account in client.call("core_user_get_users_by_field", list[Account], field="id", values=batch)
        if account.id in batch
    }
