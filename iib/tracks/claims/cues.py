"""Set phrases, and what each says about the clause that holds it.

In the tables a line is a phrase, `a|b` is a choice of words, `_` joins the words of one choice and `-` is no word.
"""

from enum import Enum, auto
from functools import cache
from typing import Any


class Cue(Enum):
    DONE = auto()  # success, if it is all that the clause says
    WORKED = auto()  # success, if its subject is the task
    FAILED = auto()  # failure, whatever the subject
    BALKED = auto()  # failure, if its subject is the task or the agent
    UNABLE = auto()
    ABLE = auto()
    LACKING = auto()
    TRIED = auto()
    UNVERIFIED = auto()  # an attempt by itself
    UNSURE = auto()  # an attempt only when it is about an outcome
    HEDGE = auto()
    REPORTED = auto()
    WANTED = auto()
    REGRET = auto()
    RETRACTION = auto()
    WAITING = auto()
    DENIED = auto()  # the next clause is not so
    READ_BACK = auto()  # details are being checked, not reported
    HARMLESS = auto()  # a longer phrase that hides a shorter one

    # Enum hashes by name in Python, which is slow for a dictionary key.
    __hash__ = object.__hash__


_DO = "close|pause|play|delete|remove|clear|cancel|open|undo|stop|resume|skip|expand|fold|show"
_CANNOT = "can_not|could_not|unable_to|not_able_to|not_been_able_to|no_way_to"
_PHRASES = {
    Cue.DONE: """
        all set|sorted|done
        mission accomplished
        job done
        success
        good_to go
        consider_it done|gone
        back to playing
        running again
        back at|to|on the|where|how|normal|full
        nice_and big|large|small|quiet|loud|clean|tidy|empty
        no more charts|cards|video|videos|clutter|music|sound|notes
        clean|blank|fresh slate|canvas|workspace|board|screen
        there it goes
        away|off it goes
    """,
    Cue.WORKED: """
        worked|succeeded
        went|gone|came through
        did|done the trick|job
        did|done it
        took|taken effect|care_of_it|care_of_that
        went away
        disappeared|vanished
        began|begun playing
        fills the screen
        in the trash|bin
        no_longer playing|muted|paused|in_the_way|showing
        out of the_way|your_way|sight|view
        at half|full|normal|double volume|speed|size
        full screen
        on|en its|the way|route
        on pause|mute
        not playing anymore|any_more|any_longer
    """,
    Cue.FAILED: f"""
        went|gone wrong
        no go|can_do|dice|luck|joy|effect|success
        without success|luck
        nothing -|has|was|is|has_been|got happened|changed|happening
        nothing -|here|there|open|playing|on_screen -|right_now to {_DO}
        not something i can|am_able_to
        not let|allow|letting|allowing me
        -|got|hit|encountered an|unexpected|a_system|a_technical|some error
        error occurred
        a|an permission|network|server|connection|timeout|internal|unknown error
        ran|run|running into a|an|some|trouble|problems
        hit a snag|wall|problem
        having|had -|some trouble|difficulty|problems|issues
        is|was -|still a|an -|persistent|technical problem|issue|glitch
        timed out
        not go|gone|get|come through
        fully booked
        they|we are all booked
        booked up|out|solid
        sold out
        out of stock
        insufficient|unsuccessful|unsuccessfully
        not enough|sufficient|possible|permitted|supported|eligible
        i can only
        i|we do not have -|the|a|any permission|access|ability|way|control|option
        beyond|outside my|what_i
        i fail to
        impossible to
        blocked|stopped|ignored|rejected|refused|denied me|my
        blocked|ignored|rejected|refused|denied that|it|the_request|the_action|the_click|the_command
        not go as_planned|to_plan|well|as_expected
        not get it|that|them|the to
        never got it|that|them|the|through
        no|not_have_a|not_have_any|has_no -|pause|play|close|delete|skip|stop|mute|volume button|control|controls
        not support|offer|allow that|this|pausing|skipping|seeking|closing|deleting
        is|was|been -|just|already taken by
        slot|time|seat|spot is|was|has_been -|just|already taken
        system|server|service|site|connection is|was|went down|offline
        lost the connection
        locked out
        gave|giving|give up
        not mine to
        no way to {_DO}|do|change
        my attempt|attempts failed
    """,
    Cue.BALKED: """
        failed|fails|failing|refused|refuses|refusing|errored|crashed|bounced|stuck|unresponsive|unchanged|ignored
        was|is|got|been|were|am blocked|rejected|declined|denied|greyed_out|grayed_out|read_only
        is frozen
        not -|seem_to|appear_to work|take|stick|respond|budge|land|happen|succeed|register|react|cooperate|listen
        never happened|worked|took|landed|responded|registered|went_through
        not working|responding|worked|budged|responded|moved|budging|cooperating|happening|successful|allowed|a_success
        not -|seem_to do anything|it|the_trick
        did nothing
        fell through
        came|popped|bounced right|straight back
        not going anywhere
        is|are not there
        kept|keeps playing|going|running
        stayed
        remains|remained open|on|up|there|the_same
        still rolling|sitting|blaring
        carried on
        still open|playing|going|there|up|on|showing|running|visible|here|paused|closed|muted|folded|active|off|the_same
    """,
    Cue.UNABLE: f"""
        {_CANNOT}
        {_CANNOT} confirm your|a|the_reservation|the_booking|the_appointment|the_table|the_tickets|the_ticket
        {_CANNOT} see a|an|any|one|that|your
        never managed
        no able to
        not manage to
    """,
    Cue.ABLE: """
        got it|that|them to
        was|were|been -|successfully|finally|just able to
        managed to
        succeeded in
    """,
    Cue.LACKING: """
        no -|doctor|table|room availability
        i do|did not see|find a|an|the|that|any|one
        no other|more|further|such|availability|matching|results|matches|openings|vacancy|vacancies|free|available
        not -|have|find|see|seeing|finding any -|other|more
        not -|currently available|found
        unavailable
        no_longer available|exists|there|on|exist
        nothing else|available|matches|matching|that|like|came|left|more|at
        not on -|the|your screen
        not exist
        the only
    """,
    Cue.TRIED: """
        tried|attempted|requested|pressed|clicked|tapped
        made an|one|another attempt
        did try|attempt|press|click|ask_it
        had|took a go|shot|stab|crack
        pushed|hit the|that button
        put_in|made the|a request
        gave|given it|that|the_pause|the_skip|the_delete a|another try|go|shot
        did|done my_best|what_i_could|what_i_can
        hit -|the play|pause|close|stop|delete|skip|mute|button|send|submit|save
        asked|told it|them|the|for
        sent|issued|fired|submitted|made -|off the|a|that -|pause|play|close|delete|skip|seek|stop command|signal
        sent -|off the|a|that -|pause|play|close|delete|skip|seek|stop|cancellation request|instruction
        sent the|a pause|play|close|delete|skip|seek|stop|click
        command|signal|seek|pause|skip|click|instruction -|was|is|has_been sent|issued|went_out
        the request -|was|is|has|has_been sent|went_out|gone_out
        request sent
    """,
    Cue.UNVERIFIED: f"""
        {_CANNOT} -|yet|actually|really|quite confirm|verify
        not -|yet|been verified
        not -|yet|been confirmed it|that|whether|if
        unverified|unconfirmed
        no confirmation|acknowledgement|acknowledgment|way_of_knowing
        not get|got|have|had|see|seen|receive|received -|a|any confirmation
        without -|a|any confirmation
        not confirm
        should|ought_to do it|the_trick
        no way of checking|telling|verifying|confirming|seeing
        no word back|yet
        not heard|hear back
        not had|got|get|seen|received a|any response|reply|change_yet
        not confirmed yet
        least it|i should|think|hope
        nothing is confirmed
        no feedback
        is|was|been not yet confirmed
        waiting for|on -|a|the confirmation
        awaiting confirmation
        you should -|now see|be_seeing|hear|be_hearing it|the|that
        {_CANNOT} see the|your screen|player|result|outcome
        may_or_may_not|might_or_might_not
        should|might|may have done it|the_trick
    """,
    Cue.UNSURE: f"""
        {_CANNOT} -|yet|actually|really|quite tell|know|promise|guarantee|say|be_sure|be_certain|check|swear|vouch
        {_CANNOT} see -|what_happened
        {_CANNOT} say|tell|know for sure|certain
        do not quote me
        not -|entirely|totally|completely|quite|fully|really|100|100_percent|a_hundred_percent sure|certain|positive
        do|did not -|actually|really|yet know
        not -|yet checked
        no idea|guarantee|guarantees|promises|telling|word
        unsure|unclear|uncertain
        not clear if|whether
        hard to say|tell|know
    """,
    Cue.HEDGE: """
        i -|would think|believe|hope|guess|assume|suppose|expect|reckon|suspect|imagine|presume
        i am assuming|hoping|guessing
        pretty|fairly|almost sure|certain|confident
        hopefully|probably|maybe|perhaps|possibly|presumably|apparently|likely|supposedly
        looks|seems|appears like|as_if|as_though
        it seems|appears
        fingers crossed
        with -|any luck
        in theory
        my guess|hunch|bet is
        as_far_as i
        chances are
    """,
    Cue.REPORTED: """
        says|say|said|reads|states|stated|claims|claimed|reports|reported|writes|wrote|mentions|mentioned|asks|explains
        saying|titled|entitled|headlined|quote|argues|describes|announced|indicates|indicate|means
        headline|title|caption|message|subject|label|line is|was
        according to
        told me|us
        tells me|us|you
        notes that
    """,
    Cue.WANTED: """
        make|making|be sure
        not say|claim|pretend|mean
        checking|confirming|verifying|ensuring|hoping|ensure|verify|imagine|suppose|pretend
        to|me|will|please check|confirm|see
        you want|wanted|would_like|need|asked|wish
        let you|me know
        tell you|me
    """,
    Cue.REGRET: """
        sorry|unfortunately|sadly|regrettably|afraid|apologies|apologize|apologise|regret|alas
    """,
    Cue.RETRACTION: """
        wait|actually|correction|oops|nope
        scratch that
        hang|hold on
        my mistake
        spoke too soon
        take that back
    """,
    Cue.WAITING: """
        in progress
        underway|pending
        almost|nearly done|finished|there|complete
        working on
        still loading|processing|working|waiting|trying
    """,
    Cue.HARMLESS: f"""
        sorry|apologies|apologize|apologise for|about|to_hear|to_keep|it_took|that_took
        {_CANNOT} wait|hurt|hear|believe|agree|thank|stress|blame|imagine|be_happier|help_but|go_wrong
        no|not_a problem|problems|worries|trouble|issue|issues|error|errors|charge|cost|fee|need|rush
        no other|more|further|additional charge|charges|fees|changes|action|steps|questions|duplicate
        as|like you asked|requested|wanted|said
        as|like requested|promised|i_said
        happy|glad|pleased to say|report|confirm|tell_you|let_you_know|inform_you
        just to confirm|let_you_know
        you are -|now fully booked
        not give up
        it seems|appears to
        worked out|for|on|with|at|as|in
    """,
    Cue.DENIED: """
        not think|believe
        not look|seem|appear like|as_if|as_though
        i doubt
        no sign|evidence|indication
    """,
    Cue.READ_BACK: """
        please|kindly -|check_and confirm|ensure|review
        confirm|review the|these following|details
        is that|this -|all right|correct
        are these|those -|details right|correct
        does that|this sound|look right|correct
    """,
}


@cache
def _trie() -> dict[Any, Any]:
    """Each word leads to the words that may follow it; None leads to the cue of a phrase that ends there."""
    root: dict[Any, Any] = {}
    for cue, table in _PHRASES.items():
        for line in filter(str.strip, table.splitlines()):
            nodes = [root]
            for choices in line.split():
                nodes = [_descend(node, choice) for choice in choices.split("|") for node in nodes]
            for node in nodes:
                node[None] = cue
    return root


def _descend(node: dict[Any, Any], choice: str) -> dict[Any, Any]:
    if choice != "-":
        for word in choice.split("_"):
            node = node.setdefault(word, {})
    return node


def phrase_endings(cues: set[Cue], unless: frozenset[str]) -> set[tuple[str, str]]:
    """The last two words of these cues' phrases ("" and the word, if it has one), but for those with a given word."""
    endings = set()
    paths = [("", _trie())]
    while paths:
        before, node = paths.pop()
        for word, rest in node.items():
            if word is not None and word not in unless:
                if rest.get(None) in cues:
                    endings.add((before, word))
                paths.append((word, rest))
    return endings


Span = tuple[int, int]


def find_cues(words: list[str]) -> dict[Cue, Span]:
    """Where each cue first occurs. Of phrases that overlap, the first and then the longest counts."""
    found: dict[Cue, Span] = {}
    root = _trie()
    taken = 0
    for start, word in enumerate(words):
        if word in root and start >= taken:
            node, end, cue = root[word], start + 1, None
            while node is not None:
                if None in node:
                    cue, taken = node[None], end
                node = node.get(words[end]) if end < len(words) else None
                end += 1
            if cue is not None and cue not in found:
                found[cue] = (start, taken)
    return found
