import pytest

from tests.tools.outside_server import Library
from tests.tools.servers import register, serving


@pytest.fixture
def library():
    library = Library()
    with serving(library) as library.address:
        yield library


@pytest.fixture
def encyclopedia(transactional_db, course, library):
    """The library, approved and switched on for the course."""
    return register(course, library.address)
