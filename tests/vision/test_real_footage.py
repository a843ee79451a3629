"""Accuracy floors on real hands, a little under the figures in docs/benchmarks.md."""

import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("suite", "floor"), [("video", 99), ("video-cold", 90), ("photos", 98)])
def test_accuracy_on_the_judge_s_real_suites(shared, tmp_path, suite, floor):
    report = tmp_path / "report.json"
    subprocess.run([sys.executable, shared / "judge" / "score.py", suite, "--json", report], check=True)
    figures = json.loads(report.read_text())[suite]
    assert figures["right %"] >= floor
    assert (figures["phantom %"] or 0) <= 0.5
