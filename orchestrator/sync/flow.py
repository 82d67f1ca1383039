"""The flows that read Moodle: a whole course, its new activity alone, and what a site has switched on."""

from functools import partial

from courses.models import Course, Site
from courses.moodle import Moodle
from orchestrator.engine import Flow, Node, Switch
from orchestrator.jobs.report import Report, reason_for
from orchestrator.study import embed
from orchestrator.sync.activity import sync_activity, sync_coursework
from orchestrator.sync.details import read_course, sync_quizzes
from orchestrator.sync.indexing import index_items, withdraw
from orchestrator.sync.listing import list_material
from orchestrator.sync.people import sync_people
from orchestrator.sync.results import sync_results
from orchestrator.sync.sites import connection_of, follow_switches, look_for_plugin, read_service, remember_switch
from orchestrator.sync.work import sync_work
from storage.leases import Lease

# Every node has a timeout, because the runner renews the lease only while it waits for one that has.
_LONG, _VERY_LONG = 15 * 60, 4 * 3600
_node, _switch = partial(Node, timeout=_LONG), partial(Switch, timeout=_LONG)


def _can_read_material(moodle: Moodle, report: Report) -> bool:
    if moodle.content is None:
        report.note("Only people were synced: material needs a content token (MOODLE_CONTENT_TOKEN).")
    return moodle.content is not None


def _without_people(error: Exception, report: Report) -> None:
    report.gap(f"The roster could not be read: {reason_for(error)}")


def _without_quizzes(error: Exception, report: Report) -> None:
    report.gap(f"The quizzes could not be read: {reason_for(error)}")


def _without_work(error: Exception, report: Report) -> None:
    report.gap(f"Graded work could not be read, and stays as it was: {reason_for(error)}")


def _without_results(error: Exception, report: Report) -> None:
    report.gap(f"Not every quiz result could be read: {reason_for(error)}")


def _without_activity(error: Exception, report: Report) -> None:
    report.gap(f"Not all of the students' activity could be read: {reason_for(error)}")


def _without_coursework(error: Exception, report: Report) -> None:
    report.gap(f"Not every student's coursework could be read: {reason_for(error)}")


SITE_SYNC = Flow(
    name="site sync",
    tools={"site": Site, "report": Report},
    nodes={
        "connect": _node(connection_of, gives="moodle", then="service"),
        "service": _node(read_service, gives="service", then="plugin"),
        "plugin": _switch(look_for_plugin, cases={True: "switches", False: None}),
        "switches": _node(follow_switches),
    },
)

COURSE_SYNC = Flow(
    name="course sync",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={
        "connect": _node(connection_of, gives="moodle", then="service"),
        "service": _node(read_service, gives="service", then="plugin"),
        "plugin": _switch(look_for_plugin, cases={True: "switch", False: "course"}),
        "switch": _node(remember_switch, then="course"),
        "course": _node(read_course, gives="info", then="people"),
        "people": _node(sync_people, then="quizzes", on_error="no people"),
        "no people": Node(_without_people, then="quizzes"),
        "quizzes": _node(sync_quizzes, then="content token", on_error="no quizzes"),
        "no quizzes": Node(_without_quizzes, then="content token"),
        "content token": Switch(_can_read_material, cases={True: "list", False: "graded work"}),
        "list": _node(list_material, gives="listing", then="withdraw"),
        "withdraw": _node(withdraw, then="index"),
        "index": Node(index_items, then="embed", timeout=_VERY_LONG),
        "embed": Node(embed, then="graded work", timeout=_VERY_LONG),
        "graded work": _node(sync_work, then="results", on_error="no graded work"),
        "no graded work": Node(_without_work, then="results"),
        "results": Node(sync_results, then="activity", on_error="no results", timeout=_VERY_LONG),
        "no results": Node(_without_results, then="activity"),
        "activity": Node(sync_activity, then="coursework", on_error="no activity", timeout=_VERY_LONG),
        "no activity": Node(_without_activity, then="coursework"),
        "coursework": Node(sync_coursework, on_error="no coursework", timeout=_VERY_LONG),
        "no coursework": Node(_without_coursework),
    },
)

ACTIVITY_SYNC = Flow(
    name="activity sync",
    tools={"site": Site, "course": Course, "report": Report, "lease": Lease},
    nodes={
        "connect": _node(connection_of, gives="moodle", then="service"),
        "service": _node(read_service, gives="service", then="activity"),
        "activity": _node(sync_activity, on_error="no activity"),
        "no activity": Node(_without_activity),
    },
)
