import random
import re
from io import BytesIO
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from chat.palette import palette
from courses.models import Logo, Site
from courses.tokens import issue_token

MOODLE = "https://moodle.example.edu/learn"
FORM = {
    "slug": "default",
    "name": "Northfield <b>",
    "time_zone": "UTC",
    "currency": "USD",
    "consent_rule": "institution",
}
SURFACES = ["page", "raised", "tint", "side", "hover", "accent-tint"]


def picture(size=(900, 300), kind="PNG"):
    saved = BytesIO()
    Image.new("L", size, "grey").save(saved, kind)
    return saved.getvalue()


def contrast(*colours):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
        return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    lights = [luminance(colour) + 0.05 for colour in colours]
    return max(lights) / min(lights)


@pytest.fixture
def save(admin_client, course):
    def save(logo=None, **fields):
        files = {"new_logo": SimpleUploadedFile("logo.png", logo)} if logo else {}
        return admin_client.post(f"/admin/courses/site/{course.site_id}/change/", {**FORM, **fields, **files})

    return save


def institution(enrolment):
    return (
        Client().get("/api/v1/me", headers={"Authorization": f"Bearer {issue_token(enrolment)}"}).json()["institution"]
    )


def test_text_keeps_its_contrast_on_the_themes_surfaces_whatever_the_colour():
    sheet = Path(finders.find("chat/theme.css")).read_text()
    declared = re.findall(r"--([\w-]+): light-dark\((#\w{6}), (#\w{6})\)", sheet)
    own = {name: {"light": light, "dark": dark} for name, light, dark in declared}
    chance = random.Random(7)
    extremes = ["#ffff00", "#000000", "#FFFFFF", "#0000ff", "#00ff00", "#777777", "#fffffe", "#000001"]
    pairs = [(ink, surface) for ink in ("accent", "text", "muted") for surface in SURFACES]
    pairs += [("on-accent", "accent"), ("on-brand", "brand")]

    for colour in extremes + [f"#{chance.getrandbits(24):06x}" for _ in range(500)]:
        shades = own | palette(colour)
        for theme in ("light", "dark"):
            assert [pair for pair in pairs if contrast(*(shades[name][theme] for name in pair)) < 4.5] == [], colour


def test_a_colour_that_is_dark_enough_is_used_as_it_is():
    assert palette("#7A1F3D")["accent"]["light"] == "#7a1f3d"


def test_students_get_the_name_colour_and_logo_that_an_operator_saves(save, student):
    assert institution(student) == {"name": "ELA Tutor", "logo": None, "colours": {}}

    save(picture() + b"<script>", colour="#ffdd00")
    save(colour="#ffdd00")

    look = institution(student)
    logo = Client().get(look["logo"])
    assert (look["name"], look["colours"]["brand"]["light"]) == ("Northfield <b>", "#ffdd00")
    assert (logo["Content-Type"], Image.open(BytesIO(logo.content)).size) == ("image/webp", (384, 128))
    assert b"<script>" not in logo.content
    assert "max-age=31536000" in logo["Cache-Control"]
    assert "Northfield &lt;b&gt;" in Client().get("/chat").text

    save(picture((50, 50), "JPEG"))
    assert institution(student)["logo"] not in (None, look["logo"])
    save(remove_logo="on")
    assert (institution(student)["logo"], Client().get(look["logo"]).status_code) == (None, 404)


def test_a_bad_logo_or_colour_is_refused_with_its_cause_and_changes_nothing(save):
    save(picture())
    kept = Logo.objects.get().digest

    assert "Export an SVG as PNG" in save(b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>').text
    assert "not a whole PNG" in save(picture()[:200]).text
    assert "over 2 MB" in save(picture() + bytes(2 * 1024 * 1024)).text
    assert "over 16 megapixels" in save(picture((4100, 4100))).text
    assert "six hexadecimal digits" in save(colour="red;}").text
    assert (Logo.objects.get().digest, Site.objects.get().colour) == (kept, "")


def test_the_launcher_and_the_page_before_sign_in_take_the_look_of_the_moodle_around_them(client, course):
    Site.objects.create(slug="north", name="Northfield", colour="#7a1f3d", moodle_url=MOODLE, records_token="t")

    known = client.get("/chat/launcher.css", {"moodle": f"{MOODLE}/"})

    assert (known["Content-Type"], known.text) == ("text/css", ":host{--accent:#7a1f3d;--on-accent:#ffffff}")
    assert "max-age=600" in known["Cache-Control"]
    assert client.get("/chat/launcher.css?moodle=other").text == ":host{--accent:#0f6b62;--on-accent:#ffffff}"
    assert "Northfield" in client.get("/chat", {"host": "https://moodle.example.edu"}).text
    assert "Northfield" not in client.get("/chat").text
