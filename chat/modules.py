import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().with_name("static")
_IMPORT = re.compile(r'^(?:import|export) [^;]*?"(\.[^"]+\.js)";', re.MULTILINE)


@cache
def modules_of(entry: str) -> list[str]:
    """What a script imports, at any depth. Told of them at once, a browser need not find them level by level."""
    found = [STATIC / entry]
    for module in found:
        imported = dict.fromkeys(
            (module.parent / name).resolve() for name in _IMPORT.findall(module.read_text("utf-8"))
        )
        found += [path for path in imported if path not in found]
    return [path.relative_to(STATIC).as_posix() for path in found[1:]]
