from simcore.runs.compiling import compile_together


def test_each_process_compiles_its_own_unit_alone_and_one_that_fails_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path))
    compile_together([("no such game", "rules"), ("smiley-face", "search")], 2)
    assert [path.parent.name.rpartition("-")[0] for path in tmp_path.rglob("*.nbc")] == ["smiley_face-search"]
