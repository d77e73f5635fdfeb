"""Public reports of mistakes, each rebuilt as a small repository."""

from support import json_data, write


def test_each_reported_mistake_is_found(check, tmp_path, monkeypatch):
    cases = json_data("repository-cases.json")
    wrong = {}
    for case in cases:
        write(case["files"], tmp_path / case["id"])
        monkeypatch.chdir(tmp_path / case["id"])
        found = [(rule, severity) for _, _, rule, severity in check(*case["args"])]
        is_noisy = case["quiet"] and any(severity != "note" for _, severity in found)
        if is_noisy or not {rule for rule, _ in found} >= set(case["must"]):
            wrong[case["id"]] = found
    assert (len(cases), wrong) == (36, {})
