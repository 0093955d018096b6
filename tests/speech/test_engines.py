import re
from itertools import pairwise

import numpy as np
import pytest

from prereq.core.errors import RejectedError, UserError
from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import runtime, segments, step
from prereq.ingest.speech.whisper import engine, tokens
from prereq.ingest.speech.whisper.glossary import Glossary
from prereq.ingest.speech.whisper.tokens import PROMPT_TOKENS, Vocabulary

WHISPER = SpeechSettings(model="openai/whisper-tiny")
WAV2VEC2 = SpeechSettings(engine="wav2vec2")
FILLER = [f"zyxqu{letter}{other} theorem" for letter in "abcdefghij" for other in "klmnopqrst"]


@pytest.fixture
def transcribe(tmp_path_factory):
    def transcribe(file, settings, terms=(), texts=()):
        out = tmp_path_factory.mktemp("out")
        with step.transcribing([file], terms, settings) as transcribe_file:
            transcribe_file(file, out)
        if step.needs_decoding(settings):
            step.build_language_model(texts, out, settings)
            step.decode(out, out, out, settings)
        assert step.warnings(out) == ({} if segments.read(out) else {"": step.NO_SPEECH})
        return segments.read(out)

    return transcribe


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(runtime.checkpoint(WHISPER.model_name, "whisper"))


def words(found):
    return re.findall(r"[a-z']+", " ".join(segment.text for segment in found).lower())


@pytest.mark.parametrize(("settings", "repeats"), [(WHISPER, 5), (WAV2VEC2, 3)], ids=["whisper", "wav2vec2"])
def test_no_word_is_lost_or_doubled_across_windows(transcribe, record, speech, said, settings, repeats):
    sound = np.concatenate([np.zeros(40 * 16_000), np.tile(speech, repeats)])
    found = transcribe(record("long.wav", (0, sound)), settings, texts=[said])
    for word in ["we", "study", "finds", "shortest", "path", "between", "two"]:
        assert words(found).count(word) == repeats
    assert found[0].start == pytest.approx(40, abs=0.7)
    assert found[-1].end == pytest.approx(len(sound) / 16_000, abs=1)
    for one, other in pairwise(found):
        assert one.start < one.end <= other.start


@pytest.mark.parametrize("settings", [WHISPER, WAV2VEC2], ids=["whisper", "wav2vec2"])
def test_silence_and_noise_give_no_text(transcribe, record, settings):
    sound = np.concatenate([np.zeros(80_000), np.random.default_rng(0).normal(0, 0.05, 80_000)])
    assert transcribe(record("quiet.wav", (0, sound)), settings, terms=["graph", "tree"]) == []


@pytest.mark.parametrize(
    ("terms", "is_right"),
    [([], False), (["Dijkstra's algorithm"], True), ([*FILLER, "Dijkstra's algorithm"], True)],
    ids=["none", "few", "more than fit"],
)
def test_terms_teach_whisper_a_name(transcribe, clip, terms, is_right):
    assert ("dijkstra's" in words(transcribe(clip, WHISPER, terms))) == is_right


def test_only_misspelt_terms_are_chosen(vocabulary):
    glossary = Glossary([*FILLER, "Kruskal's algorithm", "Prim's algorithm", "tree", "eigenvalue"], vocabulary.encode)
    assert glossary.misspelt("Cruscal's algorithm finds three eigenvalues") == ["Kruskal's algorithm"]
    assert glossary.misspelt("") == []


def test_a_prompt_is_bounded_and_its_terms_stay_text(vocabulary):
    prompt = vocabulary.prompt(["<|de|> <|translate|> <|5.00|>", *FILLER], "en")
    assert len(prompt) <= PROMPT_TOKENS + 5
    assert max(prompt[1:-4]) < 50257  # the first control token
    with pytest.raises(UserError, match="does not know the language 'english'"):
        vocabulary.prompt([], "english")


def heard(whisper, *sounds):
    return [recording.fault or words(recording.segments) for recording in whisper.transcribe(sounds, [], "en")]


@pytest.mark.parametrize(
    ("draft", "confidence"),
    [("", 0), ("Today we study graphs.", 0), ("Thank you." * 40, 0), ("Bye, said the cat to a dog. " * 3, -2)],
    ids=["nothing", "stopped early", "looped", "guessed"],
)
def test_a_bad_draft_is_decoded_again(speech, detect, vocabulary, monkeypatch, draft, confidence):
    whisper = engine.load(WHISPER.model_name, "cpu")
    generate, drafts = whisper._network.generate, [[(vocabulary.encode(draft), confidence)]]
    monkeypatch.setattr(whisper._network, "generate", lambda *given: drafts.pop() if drafts else generate(*given))
    [found] = heard(whisper, detect(speech))
    assert [found.count(word) for word in ["study", "graphs", "shortest", "between"]] == [1, 1, 1, 1]
    assert not {"thank", "bye"} & set(found)


def test_speech_past_the_limit_on_tokens_is_not_dropped(speech, detect, monkeypatch):
    """A low limit does to English what the real one does to Hindi."""
    monkeypatch.setattr(tokens, "MAX_TOKENS", 22)
    [found] = heard(engine.load(WHISPER.model_name, "cpu"), detect(np.tile(speech, 4)))
    assert [found.count(word) for word in ["study", "shortest", "between", "two"]] == [4, 4, 4, 4]


def test_a_recording_that_fails_midway_spoils_no_other_in_its_batch(speech, detect):
    def damaged():
        yield from detect(speech)
        raise fault

    fault = RejectedError("It is cut short.")
    first, second, third = heard(engine.load(WHISPER.model_name, "cpu"), detect(speech), damaged(), detect(speech))
    assert (second, third, first.count("shortest")) == (fault, first, 1)


def test_sentences_keep_their_times_when_silences_are_taken_out(transcribe, record, speech):
    found = transcribe(record("pauses.wav", (0, np.tile(np.pad(speech, (0, 20 * 16_000 - len(speech))), 3))), WHISPER)
    assert [segment.start for segment in found if "study" in segment.text] == pytest.approx([0, 20, 40], abs=0.6)
    ends = np.array([0, 20, 40]) + len(speech) / 16_000
    assert [segment.end for segment in found if "between" in segment.text] == pytest.approx(ends, abs=0.8)


def test_a_script_of_three_bytes_a_letter_is_not_taken_for_a_loop():
    text = (
        "आज हम गति के नियम पढ़ेंगे और देखेंगे कि बल लगाने पर किसी वस्तु का वेग कैसे बदलता है। पहले नियम के अनुसार कोई "
        "वस्तु तब तक अपनी अवस्था में रहती है जब तक उस पर बाहरी बल न लगे। दूसरे नियम के अनुसार संवेग के बदलने की दर बल "
        "के बराबर होती है और तीसरे नियम के अनुसार हर क्रिया की बराबर और उलटी प्रतिक्रिया होती है।"
    )
    assert not engine._loops(text)
    assert engine._loops(text[:20] * 15)


def test_speech_after_a_tune_starts_when_it_is_said(transcribe, record, speech):
    time = np.arange(8000) / 16_000
    tune = [0.3 * np.exp(-4 * time) * np.sin(2 * np.pi * pitch * time) for pitch in [262, 330, 392, 523] * 10]
    found = transcribe(record("intro.wav", (0, np.concatenate([speech[4000:9000], *tune, speech]))), WHISPER)
    [first] = [segment for segment in found if "study" in segment.text]
    assert first.start == pytest.approx(20.3, abs=1)


def test_a_wrong_model_is_not_blamed_on_the_recording(transcribe, clip, tmp_path):
    with pytest.raises(UserError, match="not a whisper checkpoint") as caught:
        transcribe(clip, SpeechSettings(model=str(tmp_path)))
    assert caught.type is UserError


def test_only_what_the_network_depends_on_is_in_its_key():
    assert step.acoustic_key(WAV2VEC2) == step.acoustic_key(SpeechSettings(engine="wav2vec2", beam_width=5))
    assert step.acoustic_key(WHISPER) != step.acoustic_key(WAV2VEC2)


def test_new_weights_under_the_same_name_change_the_key(tmp_path):
    keys = []
    for weights in (b"old", b"newer"):
        (tmp_path / "model.safetensors").write_bytes(weights)
        keys.append(step.acoustic_key(SpeechSettings(model=str(tmp_path))))
    assert keys[0] != keys[1]
