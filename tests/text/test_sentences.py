import pytest

from iib.text.sentences import ends_sentence, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Here it is.", "Revenue rose!", "Shall I go on?"],
        ["Dr. Lee is on Main St. until 4 p.m. on Friday.", "She is free."],
        ["We close at 5 p.m.", "Would you like to come?"],
        ["It costs $1.42 at example.com/a.html?x=1 today.", "Good."],
        ["John F. Kennedy is gate No. 5.", "No.", "It is 6."],
        ['It says "sold out."', "Sorry."],
        ["Well... maybe not.", "Let me see…", "Yes."],
        ["no punctuation at all"],
        ["done.", "anything else?"],
    ],
)
def test_sentences_and_where_they_start(expected):
    text = "  " + "  ".join(expected) + " "
    found = sentences(text)
    assert [sentence for _, sentence in found] == expected
    assert all(text.startswith(sentence, start) for start, sentence in found)


def test_breaks_without_a_space():
    assert sentences("It failed.Can I help?") == [(0, "It failed."), (10, "Can I help?")]
    assert sentences("晴れです。寒いです。") == [(0, "晴れです。"), (5, "寒いです。")]
    assert sentences("Options:\n1. Tea\n2. Milk") == [(0, "Options:"), (9, "1. Tea"), (16, "2. Milk")]


def test_blank_text_has_no_sentence():
    assert sentences("") == sentences(" \n") == []


@pytest.mark.parametrize("text", ["It is cold.", "Really?! ", 'He said "go."', "寒いです。"])
def test_ends_a_sentence(text):
    assert ends_sentence(text)


@pytest.mark.parametrize("text", ["", "It is cold and", "It is cold,", "It is...", "It is…", "Ask for Dr."])
def test_breaks_off(text):
    assert not ends_sentence(text)
