from django.test import Client

from courses.tokens import issue_token


def signed_in(enrolment):
    client = Client()
    assert client.post("/admin/enter", {"token": issue_token(enrolment)}).url == "/admin/"
    return client
