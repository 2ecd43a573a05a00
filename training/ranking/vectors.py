"""Distil a table of word vectors from all-MiniLM-L6-v2 (Sentence Transformers, Apache-2.0), one word at a time."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from fetchwell.excerpt.search.vectors import Floats, save_table
from fetchwell.excerpt.words import words

_MODEL, _REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_DIMENSIONS = 128
_MIN_DOCUMENTS = 3
_BATCH = 256


def build_table(documents: Sequence[str], path: Path) -> int:
    """The table has the model's own whole words, and those of several documents. Returns how many."""
    uses, holders = Counter[str](), Counter[str]()
    for found in map(words, documents):
        uses.update(found)
        holders.update(set(found))
    tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json", revision=_REVISION))
    tokenizer.no_padding()
    candidates = {*tokenizer.get_vocab(), *(word for word, count in holders.items() if count >= _MIN_DOCUMENTS)}
    vocabulary = sorted(word for word in candidates if word.isascii() and word.isalpha())
    shares = np.array([uses[word] for word in vocabulary]) / uses.total()
    rarity = 1 - np.log1p([holders[word] for word in vocabulary]) / np.log1p(len(documents))
    vectors = _embed([encoding.ids for encoding in tokenizer.encode_batch(vocabulary)])
    save_table(path, vocabulary, _reduced(vectors), shares, rarity)
    return len(vocabulary)


def _embed(inputs: list[list[int]]) -> Floats:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(_MODEL, "onnx/model.onnx", revision=_REVISION), options)
    vectors = {}
    by_length = sorted(range(len(inputs)), key=lambda place: len(inputs[place]))
    for _, group in groupby(by_length, key=lambda place: len(inputs[place])):  # so that a batch needs no padding
        places = list(group)
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            ids = np.array([inputs[place] for place in batch])
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.update(zip(batch, model.run(None, feed)[0].mean(axis=1), strict=True))
    return np.array([vectors[place] for place in range(len(inputs))])


def _reduced(vectors: Floats) -> Floats:
    """The main components, without the mean, which makes all words look alike."""
    centred = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred -= centred.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return centred @ axes[:, -_DIMENSIONS:]
