from courses.models import Site
from courses.moodle import moodle_of
from moodle_client.notifications import notify_of_reply


def test_moodle_notifies_a_participant_and_nobody_else(moodle):
    moodle.install_plugin()
    client = moodle_of(Site.default()).records

    assert [notify_of_reply(client, 2, 4), notify_of_reply(client, 3, 5)] == [True, False]
