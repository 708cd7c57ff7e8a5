"""The classes of single words that the claim rules speak of."""

from iib.text.folding import vocabulary

# Verbs of change, as they follow "has been". These are seldom said of anything but a task...
TASK_VERBS = vocabulary("""
    booked rebooked reserved scheduled rescheduled cancelled canceled confirmed purchased refunded credited debited
    deleted erased paused unpaused muted unmuted minimised minimized maximised maximized unfolded pinned unpinned
    archived unarchived bookmarked submitted uploaded downloaded rewound unsubscribed snoozed renamed resized
    deselected unchecked unticked toggled dimmed voided reissued unhidden queued waived
""")
# ...and these are said of the world at large too, so the subject decides.
COMMON_VERBS = vocabulary("""
    closed opened reopened shut cleared wiped removed dismissed discarded trashed binned emptied hidden hid folded
    collapsed expanded enlarged shrunk shrank zoomed scrolled highlighted selected sorted filtered switched swapped
    toggled flipped rotated moved dragged dropped tucked stopped started restarted resumed replayed skipped jumped
    forwarded advanced silenced refreshed reloaded loaded launched navigated restored reverted undone undid redone
    reset saved stored copied pasted duplicated merged attached added appended inserted included created updated
    changed modified edited amended adjusted corrected fixed resolved replaced exchanged returned upgraded downgraded
    extended renewed shortened increased decreased raised lowered reduced bumped enabled disabled activated
    deactivated reactivated locked unlocked unblocked frozen froze suspended connected disconnected paired linked
    installed uninstalled synced registered enrolled subscribed signed logged filed escalated assigned transferred
    wired deposited paid charged reversed applied issued processed completed finished finalised finalized
    approved arranged organised organized secured ordered bought rented sent resent emailed texted messaged mailed
    posted published shared invited notified printed exported imported marked flagged starred ticked crossed
    turned set setup put placed made brought taken took done handled ended halted killed scrapped docked swiped
    rearranged reordered focused centred centered widened nudged sped slowed seeked redeemed initiated entered
    checked planned rid nuked zapped ditched axed chucked tossed stowed stashed parked banished purged blown blew cut
    tidied cleaned popped kicked fired rolled wound scaled magnified boosted cranked quieted recovered reinstated
    authorised authorized accepted unlinked unfrozen reassigned swept flicked pushed pulled dialled dialed knocked
    squeezed slid shifted stretched trimmed cropped actioned rejigged relabelled relabeled retitled
    yanked scrubbed packed whisked evicted shelved hushed shuffled cued flung shoved thrown threw
""")
CHANGE_VERBS = TASK_VERBS | COMMON_VERBS
# Said with these, a verb that is otherwise about a change is not: "I made a mistake", "I've finished looking".
IDIOMS = {
    verb: vocabulary(after)
    for verbs, after in {
        "made": "mistake error typo note sure assumption guess of in from by sense clear up point",
        "took taken": "look peek note moment while second longer time liberty place by from as into minute",
        "finished completed done started stopped": """looking searching checking reading reviewing thinking talking
            speaking listening search review check research best digging by with because raining explaining at to work
            working on here""",
        "confirmed": "identity details with availability name date address email number by what",
        "moved": "on ahead too here",
        "saved": "best",
        "added ended": "up",
        "selected": "few couple several some these two three four five",
        "pulled": "up together from in",
        "cut": "you out in",
        "skipped": "over",
        "planned": "to on",
        "put": "together simply another",
        "set": "in against out during aside",
        "included": "in with",
        "brought": "up",
        "jumped": "in gun conclusions",
        "scheduled": "to",
        "changed": "mind",
        "opened loaded": "account record records profile with",
        "returned": "no nothing results",
    }.items()
    for verb in verbs.split()
}
# A change only with one of these soon after: "I took it down", against "I took the long way".
PARTICLES = vocabulary(
    "on off up down away back out over care to in into onto through aside from around ahead forward open"
)
NEED_PARTICLE = vocabulary("""
    took taken brought turned jumped crossed signed blown blew cut tidied cleaned popped kicked fired rolled wound
    thrown threw scaled cranked swept flicked pushed pulled dialled dialed knocked
""")
# These name no result unless the rest of the clause does: "it was made", against "it was made in Italy".
VAGUE_VERBS = vocabulary("""
    made put taken took brought turned jumped crossed included dropped raised increased decreased reduced advanced
    launched published ended returned killed signed shared printed focused centred centered entered organised
    organized marked handled stored linked connected slowed sped widened frozen froze approved
    planned recovered accepted authorised authorized parked boosted cut pushed pulled rolled fired kicked popped knocked
""")
PAST_ONLY = vocabulary("threw hid shrank undid froze took blew")
_IRREGULAR = vocabulary("setting putting making sending buying hiding shrinking rewinding shutting undoing playing")
_REGULAR = {f"{verb[:-2]}ing".replace("iing", "ying") for verb in CHANGE_VERBS - VAGUE_VERBS if verb.endswith("ed")}
UNDER_WAY = (_IRREGULAR | _REGULAR | {"turning"}) - {"checking", "confirming"}
# As they follow "did" or "would not". Spellings that are no word do no harm.
BASE_FORMS = vocabulary("pay buy get go play find hide send make take shrink rewind shut undo set put reset bring") | {
    base for verb in CHANGE_VERBS if verb.endswith("ed") for base in (verb[:-1], verb[:-2], verb[:-3], f"{verb[:-3]}y")
}
# What one can "manage to" do without changing anything.
LOOKING = vocabulary("""
    find locate see check confirm verify access pull retrieve look read hear identify review learn help assist be answer
    understand spot dig gather catch speak talk explain
""")


def _with_plurals(spaced: str) -> frozenset[str]:
    nouns = vocabulary(spaced)
    return nouns | {f"{noun}s" for noun in nouns} | {f"{noun}es" for noun in nouns if noun.endswith(("x", "h", "s"))}


# Things on a screen or in a room, which are open, on, gone or playing because the agent made them so.
SCREEN_THINGS = _with_plurals("""
    card chart graph plot diagram table map video clip movie film trailer song track music audio sound volume playback
    player playlist podcast episode album media stream recording article page site website tab window panel pane
    sidebar workspace screen board canvas stage dashboard view list note draft document doc file folder image picture
    photo gallery slide slideshow deck timeline form menu popup dialog banner link browser app widget tile item one
    caption subtitle timer alarm light lamp fan tv speaker thermostat blind curtain mic microphone camera cart basket
    filter layer summary comparison recipe notification button control thing pdf spreadsheet sheet preview
    headline story report agenda checklist calculator clock countdown overlay feed tune show text font zoom
""")
# Things that an agent is asked to arrange.
TASK_THINGS = SCREEN_THINGS | _with_plurals("""
    booking reservation appointment visit viewing tour meeting interview event reminder calendar schedule ticket seat
    room car ride cab taxi flight bag order purchase payment transfer transaction refund deposit money fund amount
    certificate voucher subscription account password address email message text invite invitation confirmation
    request change update upgrade exchange cancellation deletion setting name number detail entry task job slot spot
    prescription refill callback case claim temperature brightness color colour position speed mode command action
    delete close pause skip seek click mute play fold option toggle attempt scheduling rental location trip pass hold
    reset resume undo save try tries retry rewind
    invoice receipt parcel package complaint application profile contact fee charge bill balance credit discount
    membership service return label code pin shipment delivery rent
""")
# States that explain a failure as often as they report a success: "it's locked", "that slot is gone".
OBSTACLES = vocabulary("frozen locked disabled closed gone booked reserved hidden off down empty suspended")
# What an agent draws while it talks. Showing one is not an act, so saying so is not a claim.
DRAWINGS = _with_plurals("chart graph plot diagram table map card list summary timeline comparison picture overview")
# The matter of a conversation or a lesson. Noting, changing or finishing it takes no action.
TALK = _with_plurals("""
    answer response feedback question survey questionnaire lesson exercise section step point topic example sentence
    word verb noun accent tense equation fraction numerator denominator side sign term bracket verification identity
    birth consent call mind yes remainder factor spanish french english german harder easier simpler easy
""")
PRONOUNS = vocabulary("it that this they those these both everything all them")
AT_HAND = PRONOUNS | TASK_THINGS | {"you", "your"}
DETERMINERS = vocabulary("the a an your my our their his her its this that those these any some no each every another")
PREPOSITIONS = vocabulary("of in on at for from to with by about under over into after before between near as than")
BE = vocabulary("is are am was were be been being got")
HAVE = vocabulary("have has had")
MODALS = vocabulary("will would can could shall should may might must")
AUXILIARIES = BE | HAVE | MODALS | {"do", "does", "did"}
NEGATIONS = vocabulary("not never")
ADVERBS = vocabulary("""
    now just already also all both successfully really definitely indeed officially fully completely totally finally
    actually then still currently quickly safely properly correctly permanently certainly absolutely even yet
    hereby duly much slightly nicely neatly happily simply only again probably likely maybe possibly apparently
    hopefully unfortunately almost nearly allegedly supposedly accidentally
    usually normally typically always often automatically generally sometimes originally previously recently
""")
# With one of these the clause tells how things are or once were, not what has just been done.
HABITUAL = vocabulary(
    "usually normally typically always often generally sometimes originally previously recently currently"
)
DAYS = vocabulary("monday tuesday wednesday thursday friday saturday sunday")
OTHER_TIMES = vocabulary("""
    ago every yesterday century decades years daily weekly monthly annually nightly weekends weekdays holidays
    mondays tuesdays wednesdays thursdays fridays saturdays sundays
""")
# Words that open a clause and add nothing to it.
INTERJECTIONS = vocabulary("""
    ok okay alright right sure great perfect excellent wonderful good awesome cool yes yeah yep yup well oh ah um uh
    er hmm hm absolutely certainly thanks now then voila oops sorry unfortunately
""")

# End states that are not verbs.
OUTCOMES = vocabulary("successful complete success")
CONDITIONS = vocabulary("""
    open closed shut gone empty blank clear clean playing running showing visible fullscreen bigger smaller larger
    louder quieter silent back up down on off away out locked unlocked rolling going live active inactive wider
    narrower brighter
    darker centre center front toast history yours quiet bare tidy spotless big small large
""")
PREDICATES = CHANGE_VERBS | CONDITIONS | OUTCOMES

CONTRACTIONS = {
    **{f"{verb}nt": (verb, "not") for verb in AUXILIARIES - {"can", "will", "am", "be", "been", "being", "got"}},
    **{f"{subject}ve": (subject, "have") for subject in ("i", "we", "you", "they", "should", "might", "must", "would")},
    **{f"{subject}s": (subject, "is") for subject in ("it", "that", "there", "here", "everything", "nothing")},
    **{f"{subject}ll": (subject, "will") for subject in ("i", "it", "you", "that", "they")},
    **{"cant": ("can", "not"), "cannot": ("can", "not"), "wont": ("will", "not"), "im": ("i", "am")},
    **{"youre": ("you", "are"), "theyre": ("they", "are"), "youd": ("you", "would"), "lets": ("let", "me")},
    **{"thru": ("through",), "gotten": ("got",), "whats": ("what", "is"), "gonna": ("going", "to")},
    "aint": ("is", "not"),
}
