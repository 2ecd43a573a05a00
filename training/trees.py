"""Fit boosted trees with LightGBM and convert them to the form that fetchwell runs."""

from typing import Any

import lightgbm
import numpy as np

from fetchwell.convert.html.main_content.arrays import Bytes, Floats
from fetchwell.convert.html.main_content.forest import LEAVES, Forest

SETTINGS = {
    "objective": "cross_entropy",
    "num_leaves": LEAVES,
    "max_bin": 63,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 40,
    "min_sum_hessian_in_leaf": 0.5,
    "lambda_l2": 5.0,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def boost(rows: Bytes, label: Floats, weight: Floats, trees: int, seed: int, **settings: Any) -> lightgbm.Booster:
    data = lightgbm.Dataset(rows.astype(np.float32), label.clip(0, 1), weight=weight)
    return lightgbm.train(SETTINGS | {"seed": seed, "bin_construct_sample_cnt": 20_000} | settings, data, trees)


def to_forest(booster: lightgbm.Booster) -> Forest:
    trees = booster.dump_model()["tree_info"]
    feature, threshold, left_leaves = (np.zeros((LEAVES - 1, len(trees)), kind) for kind in (int, np.uint8, np.uint16))
    value = np.zeros((len(trees), LEAVES), np.float32)

    def place(tree: int, node: dict[str, Any], first_leaf: int) -> int:
        """Number the leaves under a node from left to right, and return the next free number."""
        if "leaf_value" in node:
            value[tree, first_leaf] = node["leaf_value"]
            return first_leaf + 1
        middle = place(tree, node["left_child"], first_leaf)
        split = node["split_index"], tree
        feature[split], threshold[split] = node["split_feature"], int(node["threshold"])
        left_leaves[split] = (1 << middle) - (1 << first_leaf)
        return place(tree, node["right_child"], middle)

    for number, tree in enumerate(trees):
        place(number, tree["tree_structure"], 0)
    return Forest(feature, threshold, left_leaves, value)
