from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage


class OverviewPage(CoursePage):
    title = _("Overview")
    template_name = "console/overview/page.html"
