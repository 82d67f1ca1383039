"""Importing the theme loads every tag library, so this one must import no page of the console."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from chat.rendering import render_reply
from console.frame.translating import translated
from domain.citations import load_citations

register = template.Library()
register.filter("citations", load_citations)
register.filter("translated", translated)


@register.filter
def prose(markdown: str) -> SafeString:
    return mark_safe(render_reply(markdown))
