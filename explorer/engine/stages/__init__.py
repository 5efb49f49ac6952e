"""The steps around the model: added tokens, normalizers, pre-tokenizers and decoders."""
