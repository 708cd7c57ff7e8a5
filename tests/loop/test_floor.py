from iib.loop import wording
from iib.recording.events import Action, Amended, Speech, Truncated
from tests.loop.playing import played, said, spoken

LONG = "This is the first sentence. This is a second and much longer one, which goes on for quite some time."
TALKING = f"steps:\n  - {{visitor: Tell me about it, model: ['{LONG}']}}\n"


def test_room_tone_does_not_hold_a_turn_open():
    task = "steps: [{{visitor: What time is it, sensing: {{room_tone_ms: {}}}, model: [Noon.]}}]"
    assert spoken(played(task.format(9000)))[0].t == spoken(played(task.format(0)))[0].t


def test_a_turn_with_no_transcript_is_still_answered():
    assert said(played("steps: [{visitor: What time is it, sensing: {transcript_ms: null}, model: [Noon.]}]")) == [
        "Noon."
    ]


def test_barge_in_cuts_the_voice_and_tells_the_model_how_much_was_heard():
    recording = played(TALKING + "  - {visitor: No wait, when: {answer: 2500}, model: [All right then.]}")
    cut, reply = spoken(recording)
    assert (cut.cut, cut.end - cut.t, reply.text) == (True, 2700, "All right then.")
    assert [(told.speech, told.heard_ms) for told in recording.of(Truncated)] == [(cut.id, 2700)]


def test_after_a_false_alarm_it_takes_up_the_cut_sentence():
    assert said(played(TALKING + "  - {sound: cough, when: {answer: 2500}}"))[1] == LONG.split(". ")[1]


def test_its_own_cue_does_not_interrupt_it_but_an_equally_loud_noise_does():
    assert said(played(TALKING + "  - {sound: cue}")) == [LONG]
    assert spoken(played(TALKING + "  - {sound: noise, level: 0.5}"))[0].cut


def test_a_long_turn_gets_a_listening_token():
    recording = played("steps: [{visitor: A long story, ms: 9000, model: [I see what you mean.]}]")
    token, story = spoken(recording)[0], recording.of(Speech)[0]
    assert token.text == "Mm-hm."
    assert story.t < token.t < story.end


def test_a_sentence_survives_a_dropped_link_only_with_the_long_hold():
    task = "steps: [{visitor: Which platform is it for the night train, model: [Platform two.]}, {outage: 5000}]"
    assert said(played(task)) == ["Platform two."]
    assert "say it again" in said(played(task, microphone={"down_hold_ms": 400}))[0]
    assert "say it again" in said(played(task, microphone={"capacity": 2}))[0]


JOB = """steps:
  - {visitor: Book it, model: [{job: {verb: book, doing: calling them}}, {say: Booked it., presumes: true}]}
"""


def test_a_receipt_is_not_announced_and_a_failure_is_told_after_every_lane():
    recording = played("outcomes: [{verb: book, ok: false}]\n" + JOB)
    assert said(recording) == ["I'm calling them now.", "That didn't work: I couldn't finish calling them."]
    assert [action.lane for action in recording.of(Action)] == ["quick", "thorough"]
    assert recording.of(Action)[1].why == "lane quick failed"


def test_a_lane_that_hangs_is_given_up_for_the_next():
    recording = played("outcomes: [{verb: book, lane: quick, ms: 500000}]\n" + JOB)
    assert [change.change for change in recording.of(Amended)] == ["cancel"]
    assert said(recording)[-1] == "Booked it."


def test_authorised_text_is_read_whole_unless_it_was_tampered_with():
    outcome = "outcomes: [{{verb: book, text: One. Two., authorised: {}, tampered: {}}}]\n"
    assert said(played(outcome.format("false", "false") + JOB))[-1] == "One."
    assert said(played(outcome.format("true", "false") + JOB))[-1] == "One. Two."
    assert said(played(outcome.format("true", "true") + JOB))[-1] == wording.UNAUTHORISED


def test_news_waits_for_the_floor_until_the_deadline():
    task = JOB + "  - {visitor: A long story, ms: 20000, when: {action: 3000}, model: []}"
    landed = played(task).of(Action)[0].t + 4000
    news = next(speech for speech in spoken(played(task, listener={"every_ms": 0})) if speech.text == "Booked it.")
    assert news.t == landed + 8000 + 150


def test_a_paused_job_does_not_land_until_it_is_resumed():
    pause = "  - {visitor: Hold that, when: {action: 1000}, model: [{job: {verb: book, change: pause}}]}\n"
    resume = "  - {visitor: Carry on, model: [{job: {verb: book, change: resume}}]}\n"
    task = "outcomes: [{verb: book, ms: 9000}]\n" + JOB + pause
    assert "Booked it." not in said(played(task))
    assert said(played(task + resume))[-1] == "Booked it."


def test_a_participant_who_is_only_talked_about_is_not_nudged():
    task = "participants: [Atlas]\nsteps: [{{visitor: '{}', model: [It did.]}}, {{wait: 200000}}]"
    assert said(played(task.format("Did you hear what Atlas said about that?"))) == ["It did."]
    assert said(played(task.format("Atlas, did it work?"))) == ["Atlas, we are waiting on your reply."]
