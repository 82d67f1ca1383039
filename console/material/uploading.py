"""Uploading files, and the buttons that act on a course's files."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from console.frame.pages import CoursePage
from console.material.wording import AUDIENCES, refusal
from courses.models import Course
from domain.authority import Authority
from knowledge.ingest import exclude
from knowledge.models import Document
from knowledge.models.material import AUTHORITIES
from knowledge.readers import READERS
from knowledge.readers.limits import MAX_MEGABYTES, MAX_PAGES
from knowledge.readers.source import one_line
from knowledge.sections import Refused
from knowledge.uploads import check_upload, delete_upload, store_upload
from orchestrator import tasks
from orchestrator.models import Job

FILES = "admin:knowledge_document_changelist"
MOST_FILES = 20
FILE_AUTHORITIES = [
    (authority.value, AUTHORITIES[authority])
    for authority in (Authority.TEACHER, Authority.TEXTBOOK, Authority.OPEN, Authority.WEB)
]


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    files = forms.Field(  # type: ignore[assignment]  # the form moves its fields out of the class
        label=gettext_lazy("Files"),
        widget=SeveralFiles(
            {"accept": ",".join(READERS), "data-most-files": MOST_FILES, "data-most-bytes": MAX_MEGABYTES * 1_000_000}
        ),
    )
    # With a default, uploading the solutions again would show them to students.
    audience = forms.ChoiceField(label=gettext_lazy("Who may see them"), choices=AUDIENCES, widget=forms.RadioSelect)
    authority = forms.ChoiceField(
        label=gettext_lazy("Where they come from"),
        choices=FILE_AUTHORITIES,
        help_text=Document._meta.get_field("authority").help_text,
    )

    def clean_files(self) -> "list[UploadedFile[bytes]]":
        files: list[UploadedFile[bytes]] = self.cleaned_data["files"]
        if len(files) > MOST_FILES:
            raise forms.ValidationError(_("Choose at most %(most)d files at a time.") % {"most": MOST_FILES})
        if len({one_line(file.name or "") for file in files}) < len(files):
            raise forms.ValidationError(_("Two of these files have the same name. Rename one."))
        return files


class UploadPage(CoursePage):
    template_name = "console/material/upload.html"
    title = gettext_lazy("Upload files")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        limits = {"most_files": MOST_FILES, "megabytes": MAX_MEGABYTES, "pages": MAX_PAGES}
        return super().get_context_data(**{"form": UploadForm(), "formats": " ".join(READERS), **limits, **kwargs})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(form=form))
        audience, authority = form.cleaned_data["audience"], Authority(form.cleaned_data["authority"])
        stored = 0
        for file in form.cleaned_data["files"]:
            name = one_line(file.name)
            try:
                check_upload(name, file.size)
            except Refused as cause:
                messages.error(request, refusal(name, cause))
            else:
                store_upload(self.course, name, file.read(), audience, authority)
                stored += 1
        if not stored:
            return redirect(request.path)
        tasks.request_job(Job.Kind.UPLOADS, self.course)
        messages.success(request, ngettext("%(n)d file uploaded.", "%(n)d files uploaded.", stored) % {"n": stored})
        return redirect(FILES)


class FileActions(CoursePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(FILES)

    def post(self, request: HttpRequest) -> HttpResponse:
        action, _colon, number = request.POST.get("do", "").partition(":")
        if action == "sync" and self.course.moodle_id:
            tasks.request_sync(self.course)
        elif action == "delete" and number.isdecimal():
            upload = get_object_or_404(self.course.uploads.defer("data"), pk=number)
            delete_upload(upload)
            tasks.request_job(Job.Kind.STUDY, self.course)
            messages.success(request, _("%(name)s was deleted.") % {"name": upload.name})
        elif action in ("exclude", "include") and number.isdecimal():
            document = get_object_or_404(self.course.documents, pk=number)
            set_exclusion(request, self.course, [document], excluded=action == "exclude")
        else:
            raise Http404
        return redirect(FILES)


def set_exclusion(request: HttpRequest, course: Course, documents: list[Document], *, excluded: bool) -> None:
    for document in documents:
        exclude(document, excluded=excluded)
    tasks.request_job(Job.Kind.STUDY, course)
    told = _("The tutor no longer uses: %(names)s.") if excluded else _("The tutor uses again: %(names)s.")
    messages.success(request, told % {"names": ", ".join(document.name for document in documents[:10])})
