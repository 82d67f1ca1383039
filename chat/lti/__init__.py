"""LTI 1.3: the way in for a Moodle that installs no plugins."""

from chat.lti.addresses import platform_origins

__all__ = ["platform_origins"]
