import hashlib
from importlib.resources import files

# To change a prompt, add the next version of its file, and list it here.
RELEASED = {
    "answer.en.v1.toml": "f9c988363252",
    "answer.zh.v1.toml": "c5cbdf69fb59",
    "reword.en.v1.toml": "5dce641404c8",
    "reword.zh.v1.toml": "1fb6f4be7097",
}


def test_a_released_prompt_never_changes():
    folder = files("wellposed_tutor.hints.prompts")
    found = {
        file.name: hashlib.sha256(file.read_text("utf-8").encode()).hexdigest()[:12]
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }
    assert found == RELEASED
