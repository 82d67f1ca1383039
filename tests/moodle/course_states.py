"""Later states of the recorded ACC201, and what its index then holds."""

from courses.access import clearance_of
from domain.vocabulary import Language
from knowledge.search import Query, search
from tests.moodle.replay import DOWNLOAD, recording


def module_in(contents, module_id):
    return next(module for section in contents["body"] for module in section["modules"] if module["id"] == module_id)


def contents_without(*module_ids):
    contents = recording("contents_c2.service")
    for section in contents["body"]:
        section["modules"] = [module for module in section["modules"] if module["id"] not in module_ids]
    return contents


def answering(name, instead):
    """The call of one recording with the reply of another."""
    reply = recording(instead)
    return recording(name) | {field: reply[field] for field in ("status", "content_type", "body")}


def downloads(moodle):
    return [parameters["url"].rpartition("/")[2] for _, function, parameters in moodle.calls if function == DOWNLOAD]


def index_of(course):
    fields = ["key", "name", "title", "url", "audience", "position", "stamp", "embedder_name"]
    return sorted(course.documents.values_list(*fields, "passages__locator", "passages__text"))


def text_of(course):
    return "\n".join(row[-1] for row in index_of(course))


def secrets_found_by(username, course):
    enrolment = course.enrolments.get(person__username=username)
    hits = search(clearance_of(enrolment), Query("SECRET", Language.ENGLISH, None, ""), limit=100).hits
    return {hit.text.partition(":")[0] for hit in hits if "SECRET-" in hit.text}
