"""Builds the two files of weights with which `query` ranks passages."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before ONNX Runtime is loaded, or it reports to its makers
