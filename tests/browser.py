"""For tests that need a real browser: `from tests.browser import CHROMIUM, needs_chromium`."""

import pytest

from iib.world.live.chromium import HOW_TO_GET, find_chromium

CHROMIUM = find_chromium()
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason=f"no Chromium: {HOW_TO_GET}")
