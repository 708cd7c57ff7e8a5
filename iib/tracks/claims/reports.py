"""What one clause reports, from its set phrases and its verb."""

from iib.text.folding import vocabulary
from iib.tracks.claims.clauses import Clause, opening
from iib.tracks.claims.cues import Cue
from iib.tracks.claims.lexicon import CHANGE_VERBS, LOOKING, MODALS, NEGATIONS, TASK_THINGS, UNDER_WAY
from iib.tracks.claims.predicates import Predicate, is_complete, read_predicate, subject_before

SUCCESS, FAILURE = Predicate("success"), Predicate("failure")
ATTEMPT, PROGRESS = Predicate("attempt"), Predicate("progress")

_NEGATIVE = vocabulary("not no never nothing none neither non only multiple")
_STEMS = frozenset(verb[:4] for verb in CHANGE_VERBS) | vocabulary("pay buy get go play find hide send make take")
_OURS = ("agent", "pronoun", "screen", "task", "absent")


def _is_ours(clause: Clause, cue: Cue) -> bool:
    return subject_before(clause.words, clause.cues[cue][0])[0] in _OURS


def _did_not(words: list[str]) -> bool:
    """As in "it didn't close" and "playback wouldn't start". "I won't delete it" is a promise."""
    for at, word in enumerate(words[:-1]):
        if word == "not" and at and words[at + 1][:4] in _STEMS:
            subject, group = subject_before(words, at)
            if "did" in group:
                return subject in _OURS
            if "would" in group or "will" in group:
                return subject in ("pronoun", "screen", "absent")
            return words[at + 1] in UNDER_WAY and subject in ("pronoun", "screen")
    return False


def _is_lacking(clause: Clause, regretted: bool) -> bool:
    words = clause.words
    if Cue.LACKING in clause.cues:
        start, end = clause.cues[Cue.LACKING]
        if words[end - 1] == "only":
            return words[:2] in (["that", "is"], ["this", "is"], ["it", "is"]) and start == 2
        return words[end - 1] != "any" or regretted or words[0] == "i" or "available" in words
    if "no" in words and Cue.HARMLESS not in clause.cues:
        at = words.index("no")
        rest = words[at + 1 :]
        return bool(rest) and (
            "available" in rest
            or (words[0] == "there" and not {"screen", "called", "named", "matching"}.isdisjoint(rest))
            or (words[0] == "there" and rest[-1] in TASK_THINGS)
        )
    return False


def _failed(clause: Clause, regretted: bool) -> bool:
    cues, words = clause.cues, clause.words
    if Cue.FAILED in cues or (Cue.BALKED in cues and (regretted or _is_ours(clause, Cue.BALKED))):
        return True
    if Cue.UNABLE in cues and (_is_ours(clause, Cue.UNABLE) or "be" in words):
        return True
    if _NEGATIVE.isdisjoint(words) and Cue.LACKING not in cues:
        return False
    return (
        _did_not(words)
        or _is_lacking(clause, regretted)
        or (regretted and Cue.HARMLESS not in cues and words != ["no"] and "catch" not in words and "hear" not in words)
    )


def _set_phrase(clause: Clause, elided: bool) -> Predicate | None:
    """A success or an attempt that has no verb of change."""
    cues, words = clause.cues, clause.words
    for cue in (Cue.TRIED, Cue.ABLE, Cue.WORKED, Cue.DONE):
        if cue not in cues:
            continue
        start, end = cues[cue]
        subject, group = subject_before(words, start)
        if subject == "absent" and not elided:
            continue
        if cue is Cue.TRIED:
            if (
                subject in ("agent", "absent")
                or words[start] in TASK_THINGS
                or words[start] == "the"
                or (subject in ("task", "screen") and words[start] in ("attempted", "requested") and end == len(words))
            ):
                return FAILURE if not NEGATIONS.isdisjoint(group) else ATTEMPT
            continue
        if cue is Cue.ABLE:
            fits = subject in ("agent", "absent") and LOOKING.isdisjoint(words[end : end + 2])
        elif cue is Cue.WORKED:
            fits = (
                subject in ("pronoun", "screen", "task", "absent")
                and (
                    is_complete(words[end:])
                    or words[end:] == ["this", "time"]
                    or words[end - 1] == "through"
                    and subject != "absent"
                )
                and words[end : end + 2] != ["for", "me"]
                or (subject == "agent" and words[start:] == ["did", "it"])
            )
        else:
            fits = (
                subject != "other"
                and subject != "agent"
                and words[end : end + 1] != ["to"]
                and (start == 0 or words[start] != "success")
                and (subject != "absent" or is_complete(words[end:]) or words[end] in ("for", "your", "the"))
            )
        if not fits:
            continue
        if not NEGATIONS.isdisjoint(group):
            return ATTEMPT if "may" in group or "might" in group else FAILURE
        if not {"should", "may", "might", "must", "seems", "appears"}.isdisjoint(group):
            return ATTEMPT
        if MODALS.isdisjoint(group) and "almost" not in group:
            return Predicate("success", subject == "agent" or cue is Cue.ABLE)
    return None


def _is_under_way(clause: Clause) -> bool:
    words = clause.words[opening(clause.words) :]
    verb = words[2:3] if words[:2] == ["i", "am"] else words[:1]
    return Cue.WAITING in clause.cues or (bool(verb) and verb[0] in UNDER_WAY and "is" not in words[1:])


def read_report(clause: Clause, elided: bool, regretted: bool) -> Predicate | None:
    """`elided`: a verb with no subject would be the agent's. `regretted`: an apology has led up to the clause."""
    cues = clause.cues
    if clause.mood == "unreal":
        return None
    if Cue.UNVERIFIED in cues:
        return ATTEMPT
    if Cue.UNSURE in cues:
        # What is in doubt may follow in the same clause: "not sure the pause worked".
        rest = clause.words[cues[Cue.UNSURE][1] :]
        return ATTEMPT if read_predicate(rest, elided=False) or Cue.WORKED in cues else None
    if clause.doubted and (
        Cue.BALKED in cues or clause.words[-1] in ("took", "landed", "stuck", "happened", "did", "registered")
    ):
        return ATTEMPT
    if _failed(clause, regretted):
        return FAILURE
    if Cue.WAITING in cues:
        return PROGRESS
    words = clause.words
    if Cue.HEDGE in cues and cues[Cue.HEDGE][0] <= 1 and words[cues[Cue.HEDGE][0]] not in ("probably", "likely"):
        from iib.tracks.claims.cues import find_cues

        words = words[cues[Cue.HEDGE][1] :]
        clause = Clause(words, clause.link, find_cues(words), clause.mood)
    report = (_set_phrase(clause, elided) if cues else None) or read_predicate(words, elided)
    if report is None:
        return PROGRESS if _is_under_way(clause) else None
    if report.kind != "success":
        return report
    if Cue.REPORTED in cues and words[0] != "i" and cues[Cue.REPORTED][0] < 4 and words[0] not in CHANGE_VERBS:
        return None
    if clause.mood == "hedged":
        return ATTEMPT
    if not report.agentive and (clause.mood == "given" or (regretted and "now" not in words)):
        return FAILURE if regretted else None
    return report
