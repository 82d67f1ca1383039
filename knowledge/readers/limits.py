"""How much one file may hold. The allowances count what is packed inside it too."""

from dataclasses import dataclass, field

from knowledge.sections import Refused

MAX_MEGABYTES = 100
MAX_TEXT_MEGABYTES = 5
MAX_XML_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 400
MAX_ENTRIES = 20_000
MAX_PAGES = 2000
MAX_CELLS = 50_000
MAX_SCANS = 500
MAX_MEGAPIXELS = 80


class TooLarge(Refused):
    pass


def check_text(characters: int) -> None:
    if characters > MAX_TEXT_MEGABYTES * 1_000_000:
        raise TooLarge(f"holds more than {MAX_TEXT_MEGABYTES} MB of text; split it")


def check_pages(count: int, unit: str = "pages") -> None:
    if count > MAX_PAGES:
        raise TooLarge(f"has more than {MAX_PAGES} {unit}; split it")


@dataclass
class Allowance:
    left: int
    cause: str

    def check(self, amount: int) -> None:
        if amount > self.left:
            raise TooLarge(self.cause)

    def spend(self, amount: int) -> None:
        self.check(amount)
        self.left -= amount


@dataclass(frozen=True)
class Allowances:
    unpacked: Allowance = field(
        default_factory=lambda: Allowance(
            MAX_UNPACKED_MEGABYTES * 1_000_000, f"unpacks to more than {MAX_UNPACKED_MEGABYTES} MB"
        )
    )
    entries: Allowance = field(default_factory=lambda: Allowance(MAX_ENTRIES, f"holds more than {MAX_ENTRIES} files"))
    scans: Allowance = field(
        default_factory=lambda: Allowance(MAX_SCANS, f"has more than {MAX_SCANS} scanned pages; split it")
    )
