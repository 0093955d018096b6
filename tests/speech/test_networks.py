"""Each fast path against transformers' own arithmetic. The CUDA cases run where there is a GPU."""

import numpy as np
import pytest
import torch
import transformers

from prereq.ingest.speech import runtime
from prereq.ingest.speech.wav2vec2 import gpu as wav2vec2
from prereq.ingest.speech.whisper import cpu, engine
from prereq.ingest.speech.whisper import gpu as whisper
from prereq.ingest.speech.whisper.tokens import Vocabulary

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("norm", ["group", "layer"])
def test_wav2vec2_in_a_padded_batch_equals_transformers_one_at_a_time(tmp_path, speech, norm, device):
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 2, "conv_dim": [16] * 7}
    style = {"feat_extract_norm": norm, "do_stable_layer_norm": norm == "layer", "conv_bias": norm == "layer"}
    model = transformers.Wav2Vec2ForCTC(transformers.Wav2Vec2Config(**sizes, **style)).eval()
    model.save_pretrained(tmp_path)
    sounds = [speech[:40_000], speech[5000:14_321]]
    for sound, found in zip(sounds, wav2vec2.Network(tmp_path, device).log_probabilities(sounds), strict=True):
        inputs = transformers.Wav2Vec2FeatureExtractor()(sound, sampling_rate=16_000, return_tensors="pt")
        expected = model(inputs.input_values).logits[0].log_softmax(-1).detach().numpy()
        np.testing.assert_allclose(found, expected, atol=1e-4 if device == "cpu" else 2e-2)


@pytest.fixture(scope="module")
def tiny():
    return runtime.checkpoint("openai/whisper-tiny", "whisper")


@pytest.mark.parametrize("device", DEVICES)
def test_both_spectrograms_equal_transformers(speech, tiny, device):
    extractor = transformers.WhisperFeatureExtractor()
    expected = extractor(speech, sampling_rate=16_000).input_features[0]
    np.testing.assert_allclose(cpu.spectrogram(speech, extractor.mel_filters), expected, atol=1e-3)
    quiet, loud = whisper.Network(tiny, device).spectrograms([speech / 100, speech]).cpu().numpy()
    np.testing.assert_allclose(loud, expected, atol=1e-3)
    assert quiet.max() == pytest.approx(loud.max() - 1, abs=1e-3)


def test_the_encoder_in_8_bits_is_close_to_transformers(speech, tiny):
    exact = whisper.Network(tiny, "cpu").encode([speech]).numpy()
    assert np.linalg.norm(cpu.Network(tiny).encode([speech]) - exact) < 0.12 * np.linalg.norm(exact)


@pytest.mark.parametrize("device", DEVICES)
def test_whisper_in_torch_transcribes_several_recordings_in_one_batch(speech, detect, tiny, device, monkeypatch):
    network, sizes = whisper.Network(tiny, device), []
    encode = network.encode
    monkeypatch.setattr(network, "encode", lambda sounds: sizes.append(len(sounds)) or encode(sounds))
    sounds = map(detect, [speech, np.zeros(16_000), speech[:28_000]])
    found = engine.Whisper(network, Vocabulary(tiny)).transcribe(sounds, ["Dijkstra's algorithm"], None)
    whole, silent, start = (" ".join(segment.text for segment in each.segments) for each in found)
    assert "Dijkstra's algorithm finds" in whole
    assert whole.endswith("shortest path between two nodes.")
    assert (silent, "we study" in start, "path" in start, sizes) == ("", True, False, [2])
