"""PaddleOCR's three networks, from the files in the rapidocr package. None of its code runs: it can download models."""

import os
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fetchwell.convert.ocr.reshaping import with_line_height

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports to its makers, from the moment that it is loaded

import onnxruntime

Pixels = NDArray[Any]
"""Shades of grey by row and column, from 0 for black to 255."""

LINE_HEIGHT = 32
"""The recogniser is published for lines of 48 pixels. At this height it does under half the work."""


class OnnxNetwork:
    def __init__(self, model: bytes, *, keeps_memory: bool = True) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole lines share out better
        options.enable_cpu_mem_arena = keeps_memory
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, pixels: Pixels) -> NDArray[np.float32]:
        colours = np.repeat((pixels.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
        answer: NDArray[np.float32] = self._session.run(None, {"x": colours})[0][0]
        return answer


@cache
def detector() -> OnnxNetwork:
    """For each pixel, how likely it is to lie along the middle of a line of text."""
    return OnnxNetwork(_file("PP-OCRv6_det_small"), keeps_memory=False)  # a page takes hundreds of megabytes


@cache
def orienter() -> OnnxNetwork:
    """For 192 by 48 pixels of a line, how likely it is to be upright, and to be upside down."""
    return OnnxNetwork(_file("ch_ppocr_mobile_v2.0_cls_mobile"))


@cache
def recogniser() -> tuple[OnnxNetwork, list[str]]:
    """For each step along a line, how likely each character is. And the characters, of which the first is none."""
    network = OnnxNetwork(with_line_height(_file("PP-OCRv6_rec_small"), LINE_HEIGHT))
    return network, ["", *network.metadata["character"].split("\n"), " "]


def _file(name: str) -> bytes:
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx"))).read_bytes()
