"""The chat's accent colours, derived from any one colour so that text keeps WCAG AA contrast in both themes."""

import colorsys
from dataclasses import dataclass

DEFAULT_COLOUR = "#0f6b62"
WHITE, BLACK = "#ffffff", "#000000"


@dataclass(frozen=True)
class Theme:
    hardest_surface: str  # of those in theme.css, the nearest to the text
    on_accent: str
    contrast: float
    step: float  # in lightness, away from the surfaces
    most_saturation: float
    tint_lightness: float
    tint_saturation: float


THEMES = {
    "light": Theme("#e3e3e0", WHITE, 4.5, -0.01, most_saturation=1, tint_lightness=0.94, tint_saturation=0.5),
    # A vivid colour that only just passes glares on a dark page.
    "dark": Theme("#38383b", "#131314", 5.5, 0.01, most_saturation=0.7, tint_lightness=0.17, tint_saturation=0.25),
}


def palette(colour: str) -> dict[str, dict[str, str]]:
    """For each of theme.css's variables, its value in each theme."""
    shades = {name: _shades(colour.lower(), theme) for name, theme in THEMES.items()}
    return {variable: {name: shades[name][variable] for name in THEMES} for variable in shades["light"]}


def _shades(colour: str, theme: Theme) -> dict[str, str]:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    tint = _written(hue, theme.tint_lightness, min(saturation, theme.tint_saturation))
    saturation = min(saturation, theme.most_saturation)
    accent = _written(hue, lightness, saturation)
    while min(_contrast(accent, tint), _contrast(accent, theme.hardest_surface)) < theme.contrast:
        lightness += theme.step
        accent = _written(hue, lightness, saturation)
    return {
        "accent": accent,
        "on-accent": theme.on_accent,
        "accent-tint": tint,
        "brand": colour,
        "on-brand": max(WHITE, BLACK, key=lambda ink: _contrast(ink, colour)),
    }


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _written(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
