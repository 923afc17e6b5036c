from answerlab.course import watching


def test_a_long_runs_record_is_no_input_of_a_cached_result(tmp_path, monkeypatch):
    monkeypatch.delenv("ANSWERLAB_DATA", raising=False)
    monkeypatch.setattr(watching, "project_data", lambda: tmp_path)
    before = watching.surroundings()
    (tmp_path / "long_runs").mkdir()
    (tmp_path / "long_runs" / "toy.json").write_text("{}")
    assert watching.surroundings() == before
    (tmp_path / "answers.txt").write_text("Yes.")
    assert watching.surroundings() != before
