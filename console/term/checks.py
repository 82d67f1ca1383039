from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage


class ChecksPage(CoursePage):
    title = _("Unit checks")
    template_name = "console/notice.html"
