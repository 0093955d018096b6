"""Each fast path against transformers' own arithmetic. The CUDA cases run where there is a GPU."""

import numpy as np
import pytest
import torch
import transformers

from prereq.ingest.speech import runtime, windows
from prereq.ingest.speech.wav2vec2 import gpu as wav2vec2
from prereq.ingest.speech.whisper import engine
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


def test_the_spectrogram_equals_transformers(speech):
    extractor = transformers.WhisperFeatureExtractor()
    expected = extractor(speech, sampling_rate=16_000).input_features[0]
    np.testing.assert_allclose(engine.spectrogram(speech, extractor.mel_filters), expected, atol=1e-3)


@pytest.mark.parametrize("device", DEVICES)
def test_whisper_in_torch_transcribes_the_clip(speech, detect, device):
    folder = runtime.checkpoint("openai/whisper-tiny", "whisper")
    network, vocabulary = whisper.Network(folder, device), Vocabulary(folder)
    cut = windows.cut(detect(speech), engine.LONGEST)
    found = engine.Whisper(network, vocabulary).transcribe(cut, ["Dijkstra's algorithm"], None)
    text = " ".join(segment.text for segment in found)
    assert "Dijkstra's algorithm finds" in text
    assert text.endswith("shortest path between two nodes.")
