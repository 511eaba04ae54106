import pytest

from wellposed.v1.mastery_pb2 import MasteryModel
from wellposed_cli.exits import BadInput
from wellposed_cli.formats import parameter_file

START = '{"format": "wellposed.mastery/1", "decay": 0.5, '


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_model_is_read_back(tmp_path, encoding):
    model = MasteryModel(
        decay=0.5, weights={"base": 1}, skills={"移项": {"weights": {"first": -0.1}}}
    )
    (tmp_path / "p.json").write_text(parameter_file.dumps(model), encoding)
    assert parameter_file.read(tmp_path / "p.json") == model


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nlearner,skill,correct", ":2: the file is not JSON"),
        ("[]", "no model from"),
        ('{"format": "wellposed.mastery/2"}', "only wellposed.mastery/1 can be read"),
        (START + '"weight": {}}', "'weight' is none of"),
        (START + '"weights": [1]}', "weights must be an object"),
        (START + '"weights": {"base": "1"}}', "weights.base must be a number"),
        (START + '"weights": {"base": true}}', "weights.base must be a number"),
        (START + '"weights": {"base": 1, "base": 2}}', "'base' is given twice"),
        (START + '"weights": {}, "skills": {"a": {"base": null}}}', "skills.a.base must be"),
        (START + '"weights": {"\\ud800": 1}}', "surrogates"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, text, cause):
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(BadInput, match=cause):
        parameter_file.read(tmp_path / "p.json")
