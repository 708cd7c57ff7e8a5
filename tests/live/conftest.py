from contextlib import ExitStack, closing

import pytest

from iib.importers.screen import SCRIPT
from iib.protocol.commands import Ready
from iib.world.live.clips import Clips
from iib.world.live.theatre import Theatre
from iib.world.live.world import LiveWorld, Venue
from tests.live.sounds import give_audio, tone


@pytest.fixture(scope="session")
def theatre():
    with closing(Theatre()) as theatre:
        yield theatre


@pytest.fixture
def venue(theatre, tmp_path):
    return Venue(theatre, SCRIPT.read_text(encoding="utf-8"), Clips([tmp_path / "audio"]), lambda _: tone(300))


@pytest.fixture
def open_world(venue):
    """A live world that the test advances itself, so that a busy machine changes nothing."""
    with ExitStack() as stack:

        def open_(script, ui=None):
            give_audio(venue.clips.folders[0], script)
            world = stack.enter_context(closing(LiveWorld(script, venue, with_model=False)))
            world.start("s", realtime=True)
            world.welcome(Ready(ui=ui), ("127.0.0.1",))
            return world

        yield open_
