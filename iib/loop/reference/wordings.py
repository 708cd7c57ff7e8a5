"""The ways to ask for each verb."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from iib.loop.reference.spelling import phrases, spell
from iib.loop.reference.vocabulary import DIRECTIONS, TIME
from iib.protocol.screen import CARD_KINDS, DESTRUCTIVE

# How much of an object a wording needs before it counts as a command: "pause" needs none, "continue" needs none if
# the card in focus has the verb, "drop" needs at least "it", and "show me" needs a card's name or place.
Needs = Literal["nothing", "focus", "pronoun", "name"]


class Wording(Struct, frozen=True):
    verbs: tuple[str, ...]  # the catalog verbs that would satisfy it, best first; none means "the last verb again"
    particles: tuple[frozenset[str], ...] = ()  # one word of each set must follow the head
    needs: Needs = "nothing"
    everyday: bool = False  # also said of things off screen, so with no card to fit it is the model's business
    detailed: bool = False  # may go on to say how or where: "to the chorus", "by price"

    @property
    def usual_verb(self) -> str:
        """What to call it when no card has a verb for it."""
        return next((verb for verb in self.verbs if verb in _USUAL), self.verbs[0])


_USUAL = DESTRUCTIVE.union(*CARD_KINDS.values())
UNDO = ("undo",)  # stands for the opposite of the last verb
_CLOSE = ("close", "dismiss", "hide", "remove")
_REMOVE = ("remove", "close", "dismiss", "hide", "delete", "clear")
_DELETE = ("delete", "remove", "clear", "close", "dismiss")
_CLEAR = ("clear", "close", "dismiss", "remove", "delete")
_EXPAND = ("expand", "enlarge", "maximize", "maximise", "unfold", "fullscreen", "zoom_in", "zoom")
_OPEN = ("open", "show", *_EXPAND)
_FOLD = ("fold", "collapse", "minimize", "minimise", "shrink")
_PLAY = ("play", "resume", "start")
_RESUME = ("resume", "play", "start")
_PAUSE = ("pause", "stop")
_SEEK = ("seek",)
SHOW = Wording(_OPEN, needs="name", everyday=True)

_BIGGER = """
    bigger/larger/big/large/huge/wider/full screen/fullscreen/full size/expanded/enlarged/in more detail/in detail/
    up close/nice and big/in full/fill the screen/take up more room/take up more space
"""
_SMALLER = """
    smaller/small/tiny/compact/folded/collapsed/minimised/minimized/take up less room/take up less space
"""
SIZE_WORDS = phrases(f"{_BIGGER}/{_SMALLER}".replace("/", ","))
_GONE = "off the screen/off of the screen/off my screen/off screen/off the board/out of here/out of my sight"
_WANT = "i want/i need/id like/i would like/have/get"
_SOUND = "sound/volume/audio"
_TIME = "/".join(sorted(TIME))
_DIRECTION = "/".join(sorted(DIRECTIONS))

# Each line is a wording's meaning, then its forms. In a form, "/" parts alternatives and "+" leads to a particle, which
# may come before or after the object. A form that starts with "+" has no verb: "the chart can go".
_FORMS: tuple[tuple[Wording, str], ...] = (
    (Wording(_CLOSE), "close/closing/dismiss/dismissing"),
    (Wording(_CLOSE, needs="pronoun"), "shut/shutting/clothes/close out of/x out/x out of"),
    (Wording(_CLOSE, needs="name", everyday=True), """
        closed/exit/quit/im done with/im finished with/were done with/done with/i am done with/enough of/enough with
    """),
    (Wording(("hide", *_CLOSE, *_FOLD), needs="pronoun"), "hide/hiding"),
    (Wording(_REMOVE, needs="pronoun"), f"""
        remove/removing/get rid of/getting rid of/ditch/kill/nix/axe/do away with,
        take/taking/get/pull/move + {_GONE},
        take/taking + away/down/off/out,
        put/putting/clear/swipe + away,
        make/{_WANT} + go away/disappear/vanish/gone,
        + can go/can go away/can be closed/can be removed/go away/has to go/needs to go/should go/{_GONE}
    """),
    (Wording(_REMOVE, needs="name", everyday=True), """
        drop/lose/scrap/stop showing/stop showing me/i dont need/we dont need/dont need/i no longer need/
        i dont want to see/i dont want to look at/i dont need to see/i do not need/i no longer want/
        i dont think we need/i dont think i need
    """),
    (Wording(_CLOSE, needs="pronoun", everyday=True), f"{_WANT} + closed"),
    (Wording(_DELETE, needs="pronoun"), """
        delete/deleting/erase/erasing/trash/bin/discard/destroy/toss/chuck,
        throw + away/out
    """),
    (Wording(_CLEAR, needs="pronoun"), f"clearing/wipe/wiping/empty/nuke, wipe + clean, wipe/clear + {_GONE}"),
    (Wording(_CLEAR, needs="focus"), "clear"),
    (Wording(("clear",), needs="name", everyday=True), "clean/reset/blank"),
    (Wording(_EXPAND), f"""
        expand/expanding/expend/
        enlarge/enlarging/maximize/maximise/unfold/magnify/full screen/fullscreen/go full screen,
        blow + up,
        make/making/put/bring/pull/show/show me/see/{_WANT} + {_BIGGER}
    """),
    (Wording(("zoom_in", "zoom", *_EXPAND)), "zoom in/zoom in on/zoom into/zoom on"),
    (Wording(_EXPAND, needs="pronoun", everyday=True), """
        take a closer look at/get a closer look at/have a closer look at
    """),
    (Wording(_EXPAND, needs="focus", everyday=True), "+ bigger/larger"),
    (Wording(_OPEN, needs="pronoun", everyday=True), "open/opening/reopen, bring/pull + up/to the front, pop + open"),
    (SHOW, "show/show me/show us/see/look at/focus on/take a look at/have a look at, bring + back"),
    (Wording(_FOLD), f"""
        fold/folding/collapse/collapsing/minimize/minimise/minimizing/minimising/shrink/shrinking,
        make/making/{_WANT} + {_SMALLER},
        tuck/fold + away/out of the way,
        roll + up,
        move/get/put + out of the way/out of my way/aside
    """),
    (Wording(("zoom_out", *_FOLD), everyday=True), "zoom out/zoom out of/zoom out on"),
    (Wording(_FOLD, needs="focus", everyday=True), "+ smaller/out of the way"),
    (Wording(_PLAY, everyday=True), """
        play + from the beginning/from the start/from the top,
        play/hit play/press play/hit play on/press play on/start playing/start playback
    """),
    (Wording(_PLAY, needs="pronoun", everyday=True), "start/playing/listen to/hear/watch/roll, put/turn + on"),
    (Wording(_RESUME, everyday=True), """
        resume/unpause/un pause/keep playing/continue playing/resume playing/carry on playing
    """),
    (Wording(_RESUME, needs="focus", everyday=True), "continue/carry on/keep going/continue with/carry on with"),
    (Wording(_PAUSE), f"""
        pause/pausing/paws/pores/hit pause/press pause/hit pause on/press pause on/stop playing,
        {_WANT} + paused
    """),
    (Wording(_PAUSE, needs="name", everyday=True), "hold, put + on hold"),
    (Wording(_PAUSE, needs="pronoun", everyday=True), "freeze/halt, put + on pause"),
    (Wording(("stop", "pause"), needs="focus", everyday=True), "stop/stopping"),
    (Wording(("stop", "pause", *_CLOSE), needs="pronoun", everyday=True), "turn/switch/shut + off"),
    (Wording(("mute",)), f"""
        mute/muting,
        mute/kill/cut/silence + {_SOUND},
        turn/switch/shut + {_SOUND} + off,
        {_WANT} + muted,
        put + on mute,
        + {_SOUND} + off
    """),
    (Wording(("mute",), needs="pronoun", everyday=True), "silence/shush/hush, make + silent/quiet"),
    (Wording(("unmute",)), f"""
        unmute/un mute/unmuting,
        unmute/restore + {_SOUND},
        turn/switch/put + {_SOUND} + on,
        bring/give me + {_SOUND} + back,
        take + off mute,
        + {_SOUND} + on
    """),
    (Wording(("rewind", "seek"), detailed=True), f"rewind/rewinding, wind + {_DIRECTION}"),
    (Wording(_SEEK, detailed=True), "fast forward/fastforward"),
    (Wording(_SEEK, everyday=True, detailed=True), f"""
        seek/scrub/skip to,
        skip/jump + {_DIRECTION},
        go/move/take/bump/nudge/push + {_DIRECTION}/back to + {_TIME}/a bit/a little,
        skip/jump/jump to/go to/go back to/back to/back/forward/advance + {_TIME}
    """),
    (Wording(("restart", "replay", "reset", "seek"), needs="pronoun", everyday=True), """
        restart/replay,
        start + over/from the beginning/from the top
    """),
    (Wording(("skip", "next"), needs="focus", everyday=True), "skip"),
    (Wording(("next", "skip"), everyday=True), "next track/next song/next episode"),
    (Wording(("pin",), needs="pronoun"), "pin/pinning, keep + pinned"),
    (Wording(("unpin",), needs="pronoun"), "unpin/un pin/unpinning"),
    (Wording(("refresh", "reload"), needs="pronoun", everyday=True), "refresh/reload/update"),
    (Wording(("volume_up",), everyday=True), f"turn + {_SOUND} + up, turn/crank + up, make + louder, + louder"),
    (Wording(("volume_down",), everyday=True), f"turn + {_SOUND} + down, turn + down, make + quieter, + quieter"),
    (Wording(UNDO), "undo, put/change + back"),
    (Wording((), needs="name", everyday=True), """
        go back to/back to/go to/switch to/switch back to/return to/jump to/move on to
    """),
)  # fmt: skip

_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])|_")


def _expand_forms() -> Iterator[tuple[str, Wording]]:
    for meaning, forms in _FORMS:
        for form in forms.split(","):
            heads, *particles = (phrases(slot.replace("/", ",")) for slot in form.split("+"))
            wording = Wording(meaning.verbs, tuple(particles), meaning.needs, meaning.everyday, meaning.detailed)
            for head in heads or ("",):
                yield head, wording


def _by_head() -> dict[str, tuple[Wording, ...]]:
    table: dict[str, tuple[Wording, ...]] = {}
    for head, wording in sorted(_expand_forms(), key=lambda form: -len(form[1].particles)):
        table[head] = (*table.get(head, ()), wording)
    return table


# The wordings that start with each token, the most particular first.
WORDINGS = _by_head()


def own_wordings(verb: str) -> Iterator[tuple[str, Wording]]:
    """How a verb is asked for by its own name: `show_video` as "show me the video", `markDone` as "mark it done"."""
    name = spell(_CAMEL_HUMP.sub(" ", verb))
    whole = " ".join(name)
    if not name or any(verb in wording.verbs and not wording.particles for wording in WORDINGS.get(whole, ())):
        return
    yield whole, Wording((verb,), detailed=True, everyday=True)
    if len(name) > 1:
        wording = Wording((verb,), tuple(frozenset({word}) for word in name[1:]), detailed=True)
        yield name[0], wording
        yield f"{name[0]} me", wording
