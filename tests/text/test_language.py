import pytest

from iib.text.language import readable


@pytest.mark.parametrize(
    "texts",
    [
        [],
        ["Three."],
        ["Done.", "Paused.", "42"],
        ["Los Angeles, Las Vegas, El Paso, Rio de Janeiro, São Paulo, Des Moines."] * 5,
        ["Your table at Le Café de la Paix is booked."],
        ["Hi XXXXXX, this is Grace from XXXXXXXX."],
        ["The word for it is 東京."],
        ["revenue rose in every quarter while costs fell sharply across northern regions during the last two years"],
    ],
)
def test_english(texts):
    assert readable(iter(texts))


@pytest.mark.parametrize(
    "text",
    [
        "मैंने आपकी बुकिंग कर दी है।",
        "Haan ji, aapka payment ho gaya hai.",
        "Listo, su mesa está reservada para las ocho.",
        "C'est fait, votre table est réservée.",
        "Ich habe den Termin für Sie gebucht.",
        "Pronto, sua reserva foi confirmada.",
        "Ho prenotato il tavolo, grazie.",
        "Rezerwacja została potwierdzona, dziękuję.",
        "Habari, nimekuwekea meza kesho jioni saa mbili, "
        "tafadhali fika mapema kidogo ili tuweze kukuhudumia vizuri sana.",
        "予約が完了しました。",
        "Бронь подтверждена.",
        "xxx, xxx'xxx xxx xxx-xxx xxx.",
        "*** ****",
    ],
)
def test_unreadable(text):
    assert not readable([text])


def test_one_foreign_word_decides_only_a_very_short_reply():
    assert not readable(["Fatto, l'ho chiuso."])
    assert readable(["Ja Morant scored forty."])
