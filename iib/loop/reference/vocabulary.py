"""The small words of a command. Every phrase listed here reaches the grammar as one token."""

from iib.loop.reference.spelling import phrases

COMMA, STOP = ",", "."
BREAKS = frozenset({COMMA, STOP})

FILLERS = phrases("""
    um, umm, uh, uhh, uhm, er, erm, err, ah, eh, hm, hmm, hmmm, mm, mmm, you know, kind of, sort of, whats it called,
    what do you call it, whatchamacallit
""")

# Politeness and padding, which change nothing wherever they stand.
PADDING = phrases("""
    please, pls, kindly, just, now, right now, for now, for me, for us, thanks, thank you, cheers, okay, ok, alright,
    all right, oh, hey, hi, well, yeah, yes, yep, yup, sure, maybe, perhaps, probably, quickly, real quick, quick,
    simply, again, already, too, as well, also, instead, anyway, though, right away, straight away, immediately,
    a bit, a little, a little bit, a lot, a touch, a tad, way, much, even, slightly, completely, entirely, altogether,
    fully, all the way, for a second, for a sec, for a moment, for a minute, for a bit, for a while, a sec, a moment,
    for good, for the moment, permanently, if you can, if you could, if you would, if you dont mind, if thats okay,
    if possible, when you can, when you get a chance, when youre ready, of course, obviously, i think, i guess,
    i suppose, go ahead, go ahead and, try and, possibly, really, definitely, on the screen, on screen, on my screen,
    from the screen, from my screen, from the board, on the board, from the workspace, from view, there, here,
    over there, up there, right there, right here, like, anymore, any more, at all, finally, great, cool, nice, good,
    perfect, fine, awesome, lovely, you know what, do me a favour, do me a favor, while youre at it, after all,
    lets see, one more time, once more, mate, buddy, man, dude, for gods sake, much appreciated, thanks a lot,
    thank you very much, honestly, basically, in fact, got it, by the way, of them, of those, of these, of the two,
    of it, very, to be, where i left off, from where i left off, where we left off, from where we left off,
    from where it stopped, only
""")

# What turns the verb after it into a request.
REQUESTS = phrases("""
    can you, could you, would you, will you, can we, could we, shall we, can i, could i, may i, can u, wont you,
    would you mind, do you mind, mind, you can, you could, you may, you should, we can, we could, we should, lets,
    let us, let me, i want to, i wanna, i want you to, i need to, i need you to, id like to, id like you to,
    i would like to, i would like you to, id love to, i would love to, why dont you, why dont we, why not,
    how about you, how about we, time to, its time to, try, try to, feel free to, do you think you could,
    is it possible to, would it be possible to, are you able to, would you be able to, any chance you could,
    any chance you can, is there a way to, i was wondering if you could, i wonder if you could,
    it would be great if you could, itd be great if you could, i asked you to, i told you to, dont forget to,
    be sure to, might as well, you might as well, im ready to, id rather you, id prefer to, cant you,
    would you be so kind as to, do you want to
""")

JOINTS = phrases("and, then, and then, plus, but, after that, along with, as well as, or, so")
ADDING = JOINTS - phrases("but, or, so")
REPAIRS = phrases("""
    no, nope, nah, wait, no wait, wait no, sorry, oops, whoops, actually, i mean, i meant, i meant to say, i said,
    rather, or rather, correction, hang on, hold on, on second thought, on second thoughts,
    i was talking about, im talking about, i wanted, thats not what i meant, thats not it, not what i meant, my bad,
    my mistake
""")
# After a command, these take it back even when nothing follows.
RETRACTIONS = phrases("no, nope, nah, wait, no wait, wait no, hang on, hold on")
CANCELS = phrases("""
    never mind, nevermind, forget it, forget that, forget about it, cancel, cancel that, cancel it, scratch that,
    leave it, leave them, leave that, leave it alone, leave them alone, leave it be, keep it, keep them, keep both,
    leave both, neither, neither one, none, nothing, no thanks, no thank you, not yet, not now, dont bother, no need,
    doesnt matter, it doesnt matter, ive changed my mind, i changed my mind, ignore that, just kidding, maybe later
""")
NEGATIONS = phrases("""
    not, dont, do not, never, didnt, doesnt, isnt, wasnt, cant, cannot, wont, shouldnt, wouldnt, mustnt, without,
    no need to, rather not, id rather not, dont want to, dont want you to, dont need to, dont have to
""")
EXCEPTIONS = phrases("""
    anything but,
    not, except, except for, but not, apart from, other than, besides, instead of, rather than, that isnt, thats not,
    that is not
""")
KEEPING = phrases("keep, leave")

# Openers of questions, conditions and reported speech: a verb after one of these is talked about, not asked for.
QUESTIONS = phrases("""
    what, whats, which, who, whos, whose, why, how, hows, where, wheres, when, whens, did, does, do you, do i, do we,
    is it, is that, is this, is the, is there, are you, are they, are there, are the, was it, was that, was the,
    have you, has it, has the, should i, should we, shall i, will it, would it, will that, would that, can it,
    tell me, explain
""")
SUPPOSING = phrases("""
    if, unless, once, until, whenever, suppose, imagine, said, says, say, told, tells, asked, remind, later, tomorrow,
    as soon as, after you, after i, after we, after it
""")
# A verb straight after one of these is a noun, an adjective or somebody's doing.
NOT_BEFORE_A_COMMAND = phrases("""
    to, i, you, we, they, he, she, him, her, us, me, people, who, ill, youll, theyll, id, will, would, can, could,
    should, might, may, must, do, is, are, was, were, be, been, am, im, its, thats, youre, theyre, very, quite,
    pretty, not, of, for, in, at, with, by, from, about, always, usually, often, sometimes, gonna, wanna, have, has,
    had
""")
# Words that show a remark to be a clause of its own, so that an unpunctuated command can follow it.
REMARKS = phrases("i, im, ive, its, thats, is, are, was, were, we, weve, looks, sounds, enough, done, too, theres")
# Where a reason or an afterthought starts.
AFTERTHOUGHTS = phrases("""
    because, cause, cos, since, as, while, i, im, ive, id, ill, its, thats, we, were, weve, theyre, before you,
    before i, before we, i dont need it, i dont need that, i dont want it, i dont need them, im done with it,
    im done with that
""")

DEFINITE = phrases("the, my, our, whichever, whatever, whatevers")
INDEFINITE = phrases("a, an, some, any, another, your, his, her, their, something, anything, new")
POINTING = phrases("it, that, this, current, same")
POINTING_AT_SEVERAL = phrases("them, those, these")
EVERY = phrases("all, every, each, all of, both, both of, the rest")
OTHER = phrases("other, others, wrong, else, different, thats the wrong, that is the wrong, its the wrong")
PREPOSITIONS = phrases("""
    of, about, with, on, in, for, from, at, to, by, into, showing, called, named, titled, labelled, labeled, which,
    that is, that has, that shows, that says, which is, regarding
""")
PARTICLES = phrases("up, down, out, back, off, away, over, open")
# Ways to carry the last verb over to another card.
LIKEWISE = phrases("""
    same for, same with, same thing for, same thing with, do the same for, do the same with, do the same to, do,
    next up, go with, ill take, pick, choose
""")

ONE = phrases("one")
CARD_NOUNS = ONE | phrases("""
    card, thing, thingy, panel, window, tile, widget, box, item, view, player, playback, stuff, version, option,
    entry, numbers, figures, data, display
""")
SEVERAL_CARDS = phrases("ones, cards, things, panels, windows, tiles, widgets, boxes, items, others, the rest")
# Adjectives that pick out nothing.
COLOUR = phrases("""
    stupid, damn, darn, bloody, silly, annoying, ugly, old, little, whole, entire, useless, boring, awful, noisy,
    loud, bar, line, pie, remaining, particular, actual
""")

_ORDINALS = (
    "first, 1st, former, top, topmost, upper, left, leftmost, left hand, oldest",
    "second, 2nd",
    "third, 3rd",
    "fourth, 4th, forth",
    "fifth, 5th",
    "sixth, 6th",
    "seventh, 7th",
    "eighth, 8th",
    "ninth, 9th",
    "tenth, 10th",
)
_FROM_THE_END = (
    "last, latter, final, bottom, lower, lowest, right, rightmost, right hand, at the end, on the end",
    "penultimate, second last, second to last, second to the last, next to last, last but one, second from last",
    "third last, third to last, third from last",
)
# A place in the row of cards: from 0 at the start, from -1 at the end.
PLACES = {word: place for place, listing in enumerate(_ORDINALS) for word in phrases(listing)} | {
    word: -1 - place for place, listing in enumerate(_FROM_THE_END) for word in phrases(listing)
}
FORWARDS = phrases("from the top, from the left")
BACKWARDS = phrases("from the end, from the bottom, from the right")
NUMBER = phrases("number, card, item, option")
MISHEARD_NUMBERS = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
STEPS = dict.fromkeys(phrases("next, after, below, under, underneath, beneath, following"), 1) | dict.fromkeys(
    phrases("previous, before, above"), -1
)

# What a card can be told by, other than its name. Verbs stand for the state that they leave it in.
_TRAITS = {
    "middle": "middle, centre, center",
    "newest": """newest, latest, most recent, new, you just showed, you just showed me, you just put up, you just added,
        you just opened, you just made, you just drew, you just brought up, just came up, just appeared""",
    "pause": "paused, stopped",
    "play": "playing, running",
    "mute": "muted",
    "pin": "pinned",
    "fold": "folded, collapsed, minimised, minimized, small",
    "expand": "expanded, big, large, main, biggest",
}
TRAITS = {word: trait for trait, listing in _TRAITS.items() for word in phrases(listing)}

# What else people call each kind of card.
KIND_NAMES = {
    kind: phrases(listing)
    for kind, listing in {
        "chart": "chart, graph, plot, diagram, graphic, histogram, visualisation, visualization",
        "metric": "metric, figure, stat, statistic, kpi, counter",
        "table": "table, spreadsheet, grid, sheet",
        "timeline": "timeline, chronology, schedule",
        "comparison": "comparison",
        "list": "list, checklist",
        "note": "note, memo, text",
        "image": "image, picture, photo, photograph, pic, illustration",
        "video": "video, clip, movie, film, footage, vid",
        "audio": "audio, song, track, music, tune, recording",
        "map": "map",
        "article": "article, story",
        "document": "document, doc, file",
        "workspace": "workspace, everything, screen, board, canvas, stage, desktop, dashboard, slate",
    }.items()
}

TIME = phrases("""
    seconds, secs, minute, minutes, mins, hour, hours, beginning, start, end, halfway, a second, one second,
    a minute, one minute
""")
BRIEFLY = phrases("a second, one second, a minute, one sec, one moment, one minute")
DIRECTIONS = phrases("ahead, forward, forwards, back, backward, backwards")
AMOUNTS = phrases("a, half, few, couple, mark, point, about, around, another")

FUNCTION_WORDS = frozenset().union(
    *(FILLERS, PADDING, REQUESTS, JOINTS, REPAIRS, CANCELS, NEGATIONS, EXCEPTIONS, KEEPING, QUESTIONS, SUPPOSING),
    *(DEFINITE, INDEFINITE, POINTING, POINTING_AT_SEVERAL, EVERY, OTHER, PREPOSITIONS, PARTICLES, LIKEWISE),
    *(
        CARD_NOUNS,
        SEVERAL_CARDS,
        PLACES,
        FORWARDS,
        BACKWARDS,
        AFTERTHOUGHTS,
        STEPS,
        TRAITS,
        TIME,
        BRIEFLY,
        NOT_BEFORE_A_COMMAND,
    ),
)
