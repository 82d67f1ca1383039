"""The options of the Unfold theme. Django's settings import this, so it names functions and imports none."""

_TEAL = {
    "50": "#eff9f7", "100": "#d5efea", "200": "#aadfd6", "300": "#6fd0c0", "400": "#45b5a5", "500": "#2fa091",
    "600": "#0f6b62", "700": "#0d5a53", "800": "#0d4944", "900": "#0c3c38", "950": "#052321",
}  # fmt: skip

UNFOLD = {
    "SITE_TITLE": "ELA Tutor",
    "SITE_HEADER": "ELA Tutor",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/chat/icon.svg"}],
    "SITE_URL": None,
    "COLORS": {"primary": _TEAL},
    "STYLES": ["/static/console/console.css"],
    "GLOBAL_CALLBACK": "console.navigation.page_context",
    "SIDEBAR": {"navigation": "console.navigation.sidebar"},
}
