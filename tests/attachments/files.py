"""Files as students bring them, and sending one."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.knowledge.readers.files import new_pdf, picture_of, saved, zipped

HELP = "Please help me with this file."
EXERCISE = (
    "A zeppelin maker has fixed costs of 9000 and a contribution\nmargin of 30 a unit. Find the break-even point."
)
SIDEWAYS_HEIC = Path(__file__).with_name("sideways.heic").read_bytes()
ORIENTATION, MAKER, GPS = 0x0112, 0x010F, 0x8825


def upload(chat, name, data, **options):
    file = SimpleUploadedFile(name, data.encode() if isinstance(data, str) else bytes(data))
    return chat.http.post("/api/v1/attachments", {"file": file}, **options)


def uploaded(chat, name="exercise.txt", data=EXERCISE):
    response = upload(chat, name, data)
    assert response.status_code == 201, response.content
    return response.json()["id"]


def ask_with(chat, name="exercise.txt", data=EXERCISE, message=HELP):
    return chat.ask_afresh(message, attachments=[uploaded(chat, name, data)])


def phone_photo(text=EXERCISE):
    """Stored on its side, with where it was taken."""
    picture = picture_of(text, "RGB").rotate(90, expand=True)
    exif = picture.getexif()
    exif[ORIENTATION], exif[MAKER], exif.get_ifd(GPS)[1] = 6, "PhoneMaker", "N"
    return saved(picture, "JPEG", exif=exif, comment="PhoneMaker")


def pdf_of(*pages, password=None):
    pdf = new_pdf()
    for number, text in enumerate(pages):
        if number:
            pdf.add_page()
        pdf.multi_cell(0, 6, text)
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    return bytes(pdf.output())


def word_of(text):
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.splitlines())
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})
