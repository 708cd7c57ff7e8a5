"""Whether speech is English enough for rules that read its words."""

from collections.abc import Iterable

from iib.text.folding import plain_words, vocabulary

# Only words that are common in one and rare in the other, so that names and terse answers count for neither.
_ENGLISH = vocabulary("""
    the and you your that this it its is are were with for of have has had not what which how can could would will
    be been at from there here they we my our i im ive ill youre thats dont cant didnt couldnt does did about now
    please thank thanks yes done just one all but if or out up when where right want like need let get got
""")
_FOREIGN = vocabulary("""
    el los las una uno que por para con del es esta estoy su sus usted gracias hola puedo puede pero muy como
    tiene tengo quiero lo le se si ya ha sido hecho listo cual donde ahora bien favor siento pude y en un de la
    je tu il nous vous est les des une du et pas pour avec votre vos cest jai suis oui merci bonjour ete fait sur
    ce cette qui mais ne au voila desole nai
    ich sie der das und ist nicht ein eine einen mit fur ihr ihre ihnen habe haben wir zu auf bitte danke ja nein
    wurde kann konnte wie ich dem den auch sind guten gerne leider erledigt
    nao voce obrigado obrigada uma foi seu sua em com ola sim isso posso
    che di non sono il della grazie ciao stato stata fatto ho questo
    het een ik niet van voor uw heb dat zijn wat
    hai hain hoon hun aap aapka aapki aapke apka main mein nahi nahin kya ka ki ke ko kar karna raha rahi gaya gayi
    diya haan ji mujhe aur yeh ye theek thik liye kijiye sakta sakti kaise abhi bhi hum
    och det att jag inte jeg ikke og er har nie jest sie tak dziekuje czy bir bu ve icin evet tamam
    saya anda yang dan tidak sudah ini itu untuk toi ban khong cua da duoc ang ng mga po
""") - {"main", "die", "dan", "van", "er", "ban", "den"}
# Speech is judged by its opening, so that a long session costs no more than a short one.
_ENOUGH_CHARACTERS = 6000


def _is_masked(word: str) -> bool:
    return len(word) > 1 and not word.strip("x")


def readable(texts: Iterable[str]) -> bool:
    """False for another language, another script or masked text. Terse text that shows no sign of them is readable."""
    sample, size = [], 0
    for text in texts:
        sample.append(text[:_ENOUGH_CHARACTERS])
        size += len(text)
        if size >= _ENOUGH_CHARACTERS:
            break
    joined = " ".join(sample)
    spoken = plain_words(joined)
    if not spoken:
        return not joined.strip(" .")
    english = sum(map(_ENGLISH.__contains__, spoken))
    if english * 5 >= len(spoken) and joined.isascii() and _FOREIGN.isdisjoint(spoken):
        return True
    unread = sum(not word.isascii() or _is_masked(word) for word in spoken)
    foreign = sum(map(_FOREIGN.__contains__, spoken))
    if unread * 2 > len(spoken) or (foreign > english and foreign * 8 >= len(spoken) and foreign > 1):
        return False
    # Any other language shows itself by running on without the commonest English words.
    return len(spoken) < 30 or english * 25 >= len(spoken)
