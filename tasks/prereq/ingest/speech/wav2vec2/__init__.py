"""The paper's engine: wav2vec2, and a beam search with a 5-gram model of the textbooks."""
