"""What practice says, and where each mistake is taught."""

from wellposed_tutor import packaged


def advice(step: str, language: str, *, again: bool = False) -> str:
    """`again` is for a remedy that this learner has had before on this atom."""
    words: dict[str, str] = packaged.toml(__package__, "advice")[language]
    return words.get(f"{step}_again", words[step]) if again else words[step]


def taught_in(mistake: str) -> list[str]:
    """Ids of atoms, the best first.

    >>> taught_in("partial-distribution"), taught_in("")
    (['brackets'], [])
    """
    return list(packaged.toml(__package__, "mistakes").get(mistake, ()))
