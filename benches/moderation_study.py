"""Checks `softpedal study moderation` against scikit-learn and `krippendorff`, and times both.

    pip install scikit-learn pandas krippendorff snowballstemmer stop-words
    python benches/moderation_study.py check FINDINGS.json
    python benches/moderation_study.py time dist/bin/softpedal RP-Crowd-3-folds.csv

FINDINGS.json comes from the study's `--json`. Run `check` in the folder that the study ran in.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import krippendorff
import numpy as np
import pandas as pd
import snowballstemmer
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer
from stop_words import get_stop_words
from threadpoolctl import threadpool_limits

RATERS = 5
TOLERANCE = 1e-9
STOP_WORDS = frozenset(get_stop_words("de"))
stem = cache(snowballstemmer.stemmer("german").stemWord)

Findings = dict[str, Any]
Grid = dict[str, list[float]]
# The name of a figure, our value and the reference's.
Comparison = tuple[str, float | None, float]


def ranking_figures(findings: Findings) -> Iterator[Comparison]:
    for model in findings["models"]:
        for data, test in zip(findings["sets"], model["tests"], strict=True):
            labels, scores = [example["rejected"] for example in data["test"]], test["scores"]
            precision, recall, _ = metrics.precision_recall_curve(labels, scores)
            f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-300)
            yield "AUROC", test["auroc"], metrics.roc_auc_score(labels, scores)
            average_precision = metrics.average_precision_score(labels, scores)
            yield "average precision", test["average_precision"], average_precision
            yield "best F1", test["best_f1"], f1.max()


def alpha(yes_votes: pd.Series) -> float:
    counts = np.column_stack([RATERS - yes_votes, yes_votes]).astype(int)
    return krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")


def agreement_figures(findings: Findings) -> Iterator[Comparison]:
    if findings["agreement"] is None:
        return
    tables = [pd.read_csv(file) for file in {data["file"] for data in findings["sets"]}]
    votes = pd.concat([table for table in tables if "Rejection Count Crowd" in table])
    rejections = votes["Rejection Count Crowd"]
    for at in findings["agreement"]["by_threshold"]:
        rejected = rejections >= at["votes"]
        yield "alpha", at["alpha"], alpha(rejections[rejected | (rejections == 0)])
        yield "kappa", at["kappa"], metrics.cohen_kappa_score(rejected, votes["Reject Newspaper"])
    for found in findings["agreement"]["by_category"]:
        column = f"{found['category'].title()} Count Crowd"
        yield "alpha", found["alpha"], alpha(votes[column].fillna(0))


def check(file: Path) -> bool:
    findings = json.loads(file.read_text(encoding="utf-8"))
    gaps: dict[str, list[float]] = {}
    for name, ours, reference in [*ranking_figures(findings), *agreement_figures(findings)]:
        undefined_gap = 0.0 if np.isnan(reference) else np.inf
        gaps.setdefault(name, []).append(undefined_gap if ours is None else abs(ours - reference))
    for name, found in gaps.items():
        print(f"{name}: {len(found)} figures, largest difference {np.max(found):.1e}")
    return all(np.max(found) < TOLERANCE for found in gaps.values())


def content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in STOP_WORDS]


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def representations() -> dict[str, BaseEstimator]:
    terms = TfidfVectorizer(
        tokenizer=stems, token_pattern=None, ngram_range=(1, 2), min_df=5, max_features=3200
    )
    letters = TfidfVectorizer(
        preprocessor=lambda text: " ".join(content_words(text)),
        analyzer="char_wb",
        ngram_range=(3, 5),
        min_df=5,
        max_features=30_000,
        dtype=np.float32,
    )
    directions = TruncatedSVD(300, n_iter=2, n_oversamples=1, random_state=1)
    return {"tf-idf": terms, "embeddings": make_pipeline(letters, directions, Normalizer())}


def learners(sparse: bool) -> dict[str, tuple[BaseEstimator, Grid | list[Grid]]]:
    """The study's learners and grids."""
    smoothing = [0.01, 0.1, 0.3, 1, 3, 10]
    trees = HistGradientBoostingClassifier(
        max_iter=300,
        max_bins=16,
        max_features=0.03 if sparse else 0.1,
        min_samples_leaf=1,
        l2_regularization=1,
        early_stopping=False,
        random_state=1,
    )
    shapes = [
        {"trees__max_depth": [depth], "trees__learning_rate": [rate]}
        for depth, rate in [(3, 0.1), (6, 0.2)]
    ]
    dense = FunctionTransformer(lambda rows: rows.toarray() > 0)
    selection = [("best", SelectKBest(k=1000)), ("dense", dense)] if sparse else []
    return {
        "Naive Bayes": (MultinomialNB(), {"alpha": smoothing})
        if sparse
        else (GaussianNB(), {"var_smoothing": smoothing}),
        "Logistic regression": (LogisticRegression(max_iter=200), {"C": [0.1, 0.3, 1, 3, 10]}),
        "Boosted trees": (Pipeline([*selection, ("trees", trees)]), shapes),
    }


def study_with_scikit_learn(file: Path) -> None:
    rows = pd.read_csv(file, keep_default_na=False)
    test = rows[rows.ten_folds >= 8]
    train = rows[(rows.ten_folds < 8) & ~rows.text.isin(test.text)]
    for representation, features in representations().items():
        train_rows, test_rows = features.fit_transform(train.text), features.transform(test.text)
        for name, (learner, grid) in learners(sparse=representation == "tf-idf").items():
            search = GridSearchCV(learner, grid, scoring="roc_auc", cv=10)
            auroc = search.fit(train_rows, train.label).score(test_rows, test.label)
            print(f"  {name}, {representation}: {auroc:.3f}", flush=True)


@contextmanager
def timed(name: str) -> Iterator[None]:
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    yield
    wall, processor = time.perf_counter() - wall, sum(os.times()[:4]) - processor
    print(f"{name}: {wall:.0f} s, {processor:.0f} s of processor time", flush=True)


def compare_times(softpedal: Path, file: Path) -> None:
    """Both on one thread, without the automatic search, which takes what time it is given."""
    with tempfile.TemporaryDirectory() as folder, timed("softpedal"):
        options = ["--budget", "0", "--output", Path(folder) / "report.html"]
        command = [softpedal, "study", "moderation", file, *options]
        subprocess.run(command, check=True, env=os.environ | {"RAYON_NUM_THREADS": "1"})
    with threadpool_limits(1), timed("scikit-learn"):
        study_with_scikit_learn(file)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check").add_argument("findings", type=Path)
    timing = commands.add_parser("time")
    timing.add_argument("softpedal", type=Path)
    timing.add_argument("folds", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "time":
        compare_times(arguments.softpedal, arguments.folds)
    elif not check(arguments.findings):
        sys.exit("The figures differ.")


if __name__ == "__main__":
    main()
