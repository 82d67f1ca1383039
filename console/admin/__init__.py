from django.contrib import admin

from console.admin import (
    concepts,
    conflicts,
    courses,
    graded,
    inbox,
    items,
    lti,
    material,
    operators,
    paths,
    policies,
    q_table,
    quiz_map,
    risk,
    runs,
    xapi,
)

__all__ = [
    "concepts",
    "conflicts",
    "courses",
    "graded",
    "inbox",
    "items",
    "lti",
    "material",
    "operators",
    "paths",
    "policies",
    "q_table",
    "quiz_map",
    "risk",
    "runs",
    "xapi",
]

admin.site.site_header = admin.site.site_title = "ELA Tutor"
admin.site.index_title = "Console"
admin.site.site_url = None
