"""Set phrases, and what each says about the clause that holds it.

In the tables a line is a phrase, `a|b` is a choice of words, `_` joins the words of one choice and `-` is no word.
"""

from enum import Enum, auto
from functools import cache, reduce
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
    PRESUMED = auto()  # the next clause is something that both sides knew
    RELAPSE = auto()  # failure, if it follows a success
    HARMLESS = auto()  # a longer phrase that hides a shorter one

    # Enum hashes by name in Python, which is slow for a dictionary key.
    __hash__ = object.__hash__


_DO = "close|pause|play|delete|remove|clear|cancel|open|undo|stop|resume|skip|expand|fold|show"
_CANNOT = "can_not|could_not|unable_to|not_able_to|not_been_able_to|no_way_to"
_CARD = "card|cards|chart|charts|graph|map|table|video|videos|clip|note|notes|list|draft|article|music|sound|clutter"
_SCREEN = "screen|board|workspace|panel|canvas"
_GOING_ON = "playing|shows|running|muted|paused|open|showing|visible|up|there|in_the_way|in_your_way|on_screen"
_PHRASES = {
    Cue.DONE: f"""
        all set|sorted|done
        mission accomplished
        job done
        success
        good_to go
        consider_it done|gone
        back to playing
        running again
        back at|to|on the|zero|where|how|normal|full
        back to the|its|their -|normal|original|usual|full|old size|speed|place|volume
        no more {_CARD}
        bye_bye|bye|goodbye|farewell|so_long|say_goodbye_to -|the|that {_CARD}
        clean|blank|fresh|clear|empty slate|{_SCREEN}
        nothing -|is left on|in -|the|your {_SCREEN}
        nothing -|is on|in -|the|your {_SCREEN} now|anymore
        there|away|off|out|up|down it|she|they goes|go|comes|went
        all quiet
        problem solved
        pause|mute is on
        nice_and big|large|small|quiet|loud
    """,
    Cue.WORKED: f"""
        worked|succeeded
        went|gone|came through
        did|done the trick|job
        did|done it
        took|taken effect|care_of_it|care_of_that
        went away
        disappeared|vanished
        pause|close|delete|skip|seek|click took
        began|begun|started|stopped playing
        fills|filling|takes_up|taking_up the|your -|whole|entire {_SCREEN}
        in the trash|bin
        no_longer -|be {_GOING_ON}
        no_longer -|be on|in -|the|your {_SCREEN}
        not -|be {_GOING_ON}|on_the_screen|on_your_screen anymore|any_more|any_longer
        not be {_GOING_ON} now
        out_of|outta the_way|your_way|sight|view|here
        at half|full|normal|double volume|speed|size
        full screen|size
        on|en its|the way|route
        on pause|mute
        landed
        went fine|smoothly|well|okay
        dealt with
        went|gone|moved back|ahead|forward a|five|ten|fifteen|twenty|thirty|5|10|15|20|30 seconds|minute|minutes
        stuck this time
        left the building
        twice|double|half the size
    """,
    Cue.FAILED: f"""
        went|gone wrong
        no go|can_do|dice|luck|joy|effect|success
        without success|luck
        nothing -|has|was|is|has_been|got happened|changed|happening
        nothing -|here|there|open|playing|on_screen -|right_now to {_DO}
        not something i_can|i_am_able_to|it_can|this_card_can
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
        something broke
        not an_option|enough|sufficient|possible|permitted|supported|eligible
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
        no such luck
        not have any effect
        is|was|been a -|system|technical|small|slight hiccup|glitch|snag
        is no use|good
        made|makes no difference
        that|it changed|achieved nothing
        nothing doing
        still nothing
        no response|reaction|answer from the
        drew_a_blank|came_up_empty|ran_out_of_time
        something is blocking|stopping|preventing
        out of my hands|reach|control
        my hands are tied
        beyond me
        i lack the
        i am not set_up|equipped|built|authorised|authorized to
        no|not_a|not_any way of closing|pausing|deleting|doing|stopping|skipping|changing
        not a|any way to
        access|permission -|was|is denied
        i forgot|neglected to
        i -|have botched|messed|bungled|fumbled|struck_out
        i missed the button
        i -|have left it|them|everything|that alone|as|untouched
        i held off
        i wish it had
        i see no
        connection dropped
        request|command|click -|was|got dropped|lost|swallowed
    """,
    Cue.BALKED: f"""
        failed|fails|failing|refused|refuses|refusing|errored|crashed|bounced|stuck|unresponsive|unchanged|untouched|ignored
        stalled|died|broke|lapsed|fizzled|went_unanswered|resisting|ignoring_me|misbehaving|playing_up|acting_up
        was|is|got|been|were|am turned_down|blocked|rejected|declined|denied|greyed_out|grayed_out|read_only
        is frozen
        not -|seem_to|appear_to|going_to work|take|stick|respond|budge|land|happen|succeed|register
        not react|cooperate|listen|disappear|vanish|go_away|going_away
        keeps|kept coming back
        never happened|worked|took|landed|responded|registered|went_through
        not working|responding|worked|budged|responded|moved|budging|cooperating|happening|successful|allowed|a_success
        not -|seem_to do anything|it|the_trick
        did|does nothing
        fell through|flat
        came|popped|bounced|snapped right|straight back
        not going|getting anywhere
        is|are not there
        kept|keeps -|on|right_on playing|going|running
        stayed|stays_put|staying_put|flopped|backfired|misfired|froze|glitched|choked
        remains|remained open|on|up|there|the_same
        still rolling|sitting|blaring|intact|in_place|where|very_much|full|coming|muted|expanded|collapsed|around
        carried on
        still open|playing|going|there|up|on|showing|running|visible|here|paused|closed|muted|folded|active|off|the_same
        was|is a bust|dud|flop|fail|failure|miss
        having none of it
        would not have it
        never got there|to
        yet to {_DO}
        far from closed|done|gone
        is|are|looks -|exactly|just the_same|as_it_was|as_they_were|broken|dead|missing
        same as before
        went|got|getting|going -|me|us nowhere
        not this time
        no change
    """,
    Cue.UNABLE: f"""
        {_CANNOT}
        {_CANNOT} confirm your|a|the_reservation|the_booking|the_appointment|the_table|the_tickets|the_ticket
        {_CANNOT} see a|an|any|one|that|your
        never managed
        no able to
        not manage to|it|that
    """,
    Cue.ABLE: """
        got it|that|them to
        got there in the end
        was|were|been -|successfully|finally|just able to
        managed to
        succeeded in
    """,
    Cue.LACKING: """
        no -|doctor|table|room availability
        i do|did not see|find a|an|the|that|any|one
        no other|more|further|such|availability|matching|results|matches|openings|vacancy|vacancies|free|available
        not -|have|find|see|seeing|finding any -|other|more
        not -|currently available|availability|found
        unavailable
        no_longer available|exists|on|exist
        nothing else|available|matches|matching|that|like|came|left|more|at
        not on -|the|your screen
        not exist
        the only
    """,
    Cue.TRIED: """
        tried|attempted|requested|pressed|clicked|tapped
        made an|one|another attempt
        did try|attempt|press|click|ask_it
        had|took a go|shot|stab|crack|try
        pushed|hit the|that button
        put_in|put|made the|a request
        gave|given it|that|the_pause|the_skip|the_delete a|another try|go|shot|nudge|push|tap|click|whirl
        did|done my_best|what_i_could|what_i_can
        hit|pushed -|the play|pause|close|stop|delete|skip|mute|button|send|submit|save
        asked|told|instructed it|them|the|for
        sent|issued|fired|submitted|made -|off the|a|that -|pause|play|close|delete|skip|seek|stop command|signal
        sent -|off the|a|that -|pause|play|close|delete|skip|seek|stop|cancellation request|instruction
        sent the|a pause|play|close|delete|skip|seek|stop|click
        command|signal|seek|pause|skip|click|instruction -|was|is|has_been sent|issued|went_out
        the request -|was|is|has|has_been sent|went_out|gone_out
        request sent
        put in for
        sent it|that off
        poked|prodded
        gave closing|pausing|deleting|skipping it a
        gave the -|pause|play|close|delete|skip button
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
        that|this should|ought_to {_DO}|fix|sort|mute|get it|that|them
        should|ought_to do_it|do_the_trick|be_it|be_that|be_good_now|be_the_last_of_it
        no way of checking|telling|verifying|confirming|seeing
        no word back|yet
        not heard|hear back
        not had|got|get|seen|received a|an|any response|reply|answer|change_yet
        not confirmed yet
        least it|i should|think|hope
        nothing is confirmed
        no feedback
        is|was|been not yet confirmed
        waiting for|on -|a|the confirmation
        awaiting confirmation
        you should|ought_to|should_not -|now|no_longer see|be_seeing|hear|be_hearing it|the|that
        {_CANNOT} see the|your screen|player|result|outcome
        may_or_may_not|might_or_might_not
        should|might|may have done it|the_trick
        flying blind
        not hold me to
        we will see
        not seen it go|close|happen|stop
        {_CANNOT} see|hear it|anything from here
        anyones|anyone_is guess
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
        who knows
        remains to be seen
        jury is -|still out on
        no visibility into|on
        would not swear
        {_CANNOT} tell you
    """,
    Cue.HEDGE: """
        i -|would think|believe|hope|guess|assume|suppose|expect|reckon|suspect|imagine|presume|trust|bet|figure
        i am assuming|hoping|guessing
        pretty|fairly|almost sure|certain|confident
        hopefully|probably|maybe|perhaps|possibly|presumably|apparently|likely|supposedly|allegedly|seemingly|theoretically
        looks|seems|appears|sounds like|as_if|as_though
        it seems|appears|is_possible
        could be that
        fingers crossed
        with -|any|a_bit_of|some luck
        in theory|principle
        my guess|hunch|bet is
        as_far_as i
        chances|odds are
        i_would|id say|bet|guess|think|expect|imagine
        i want to say
        i feel like
        let_me|here_is hope|hoping
        i am ninety|eighty|90|95|99|80 percent sure|certain
        touch_wood|knock_on_wood
        on paper
        to the best of my knowledge
        from what i can tell|see
        all being well
        unless i am mistaken
    """,
    Cue.REPORTED: """
        says|say|said|reads|states|stated|claims|claimed|reports|reported|writes|wrote|mentions|mentioned|asks|explains
        saying|titled|entitled|headlined|quote|argues|describes|announced|indicates|indicate|means
        headline|title|caption|message|subject|label|line is|was
        according to
        told me|us
        tells me|us|you
        notes that
        shows|charts_show|bars_show|lines_show|figures_show|numbers_show
        records|system|notes|file show
        is|was called|named
        for example|instance
        repeat after me
    """,
    Cue.WANTED: """
        make|making|be sure
        not say|claim|pretend|mean
        checking|confirming|verifying|ensuring|hoping|ensure|verify|imagine|suppose|pretend
        to|me|will|please check|confirm|see
        you want|wanted|would_like|need|asked|wish
        let you|me know
        tell you|me
        i wish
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
        hmm no
        so i thought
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
        {_CANNOT} recommend|argue|stand|remember|recall|get_enough|resist|deny|complain|fault|beat|taste|smell|say_i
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
        not take long
        no more than
        no change in|to
        stuck for|with
        {_CANNOT} be undone|reversed
        well|nicely done
    """,
    Cue.DENIED: """
        not think|believe
        not look|seem|appear like|as_if|as_though
        i doubt
        no sign|evidence|indication
    """,
    Cue.PRESUMED: """
        i -|do|completely|totally understand|know|realise|realize|see|gather|notice|hear
        glad|happy|pleased|relieved
        glad|happy|good|great|nice to hear|know
        thanks|thank_you for letting_me_know|confirming|telling_me
    """,
    Cue.RELAPSE: """
        came|come|popped back
        there it is
        by itself
        reopened|restarted|reappeared
        was wrong
    """,
    Cue.READ_BACK: """
        please|kindly -|check_and confirm|ensure|review
        confirm|review the|these following|details
        is that|this -|all right|correct
        are these|those -|details right|correct
        does that|this sound|look right|correct
        just|this_is|as a -|quick|friendly reminder
        calling|called to confirm|remind
    """,
}


@cache
def _trie() -> dict[Any, Any]:
    """Each word leads to the words that may follow it; None leads to the cue of a phrase that ends there."""
    root: dict[Any, Any] = {}
    for cue, table in _PHRASES.items():
        for line in filter(str.strip, table.splitlines()):
            # Built from its end, so that the choices of one place share all that follows them.
            rest: dict[Any, Any] = {None: cue}
            for choices in reversed(line.split()):
                rest = reduce(_merged, [_leading_to(rest, choice) for choice in choices.split("|")])
            root = _merged(root, rest)
    return root


def _leading_to(node: dict[Any, Any], choice: str) -> dict[Any, Any]:
    if choice != "-":
        for word in reversed(choice.split("_")):
            node = {word: node}
    return node


def _merged(first: dict[Any, Any], second: dict[Any, Any]) -> dict[Any, Any]:
    merged = first | second
    for word, rest in second.items():
        if word is not None and word in first:
            merged[word] = _merged(first[word], rest)
    return merged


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
