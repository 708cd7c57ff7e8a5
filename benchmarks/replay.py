"""How many times faster than real time the loop replays, on one core, in CPU time."""

import time
from collections.abc import Sequence

from iib import shipped
from iib.harness.replay import replay
from iib.harness.sources import load_recordings
from iib.loop.policy import Policy
from iib.recording.events import End
from iib.recording.recording import Recording


def times_real_time(recordings: Sequence[Recording]) -> float:
    """One pass, so that no cache has seen the words before."""
    policy, started = Policy(), time.process_time()
    replayed_ms = sum(replay(recording, policy).recording.of(End)[0].t for recording in recordings)
    return replayed_ms / 1000 / (time.process_time() - started)


def main() -> None:
    tasks = list(load_recordings([shipped.RECORDINGS / "simulated"]))
    print(f"replay, {len(tasks)} task recordings: {times_real_time(tasks):,.0f} times real time")


if __name__ == "__main__":
    main()
