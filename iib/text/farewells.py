"""Words with which a visitor leaves."""

from iib.text.folding import plain_words, vocabulary

_PARTINGS = vocabulary("""
    bye byebye goodbye goodnight good_night farewell cheerio ciao adios see_you see_ya take_care talk_soon
    talk_to_you talk_later speak_soon catch_you_later have_a_good have_a_nice have_a_great have_a_lovely
    have_a_wonderful you_too you_as_well same_to_you thats_all that_is_all thats_it that_is_it thats_everything
    that_is_everything thatll_be_all that_will_be_all that_would_be_all that_was_all nothing_else nothing_more
    im_done i_am_done were_done im_all_set i_am_all_set im_good gotta_go got_to_go have_to_go need_to_go
    thanks thank_you cheers appreciate_it
""")
# Anything from here on asks for more, so the visitor is still waiting.
_REQUESTS = vocabulary("""
    but also what whats when where which why who how can could would please wait actually before another
    show open close play pause book cancel find tell send change add remove delete need want
""")
_GOODBYES = vocabulary("bye byebye goodbye goodnight")
_HARMLESS = ("all i need", "what i need", "i dont need", "that would be", "need to go")


def is_farewell(text: str) -> bool:
    """Whether the visitor takes leave, or only gives thanks, and asks for nothing more."""
    spoken = plain_words(text)
    if not _GOODBYES.isdisjoint(spoken[-2:]) and "?" not in text:
        return True
    line = f" {' '.join(spoken)} "
    if "?" in text or not any(f" {parting} " in line for parting in _PARTINGS):
        return False
    for phrase in _HARMLESS:
        line = line.replace(phrase, "")
    return _REQUESTS.isdisjoint(line.split())
