"""What a profile's fields accept, and how they are kept."""

import pytest

from wellposed.v1.people_pb2 import Contact, Learner
from wellposed_runtime.errors import Invalid
from wellposed_tutor.people import names, profiles
from wellposed_verifier.algebra.grading.locales import decimal_mark


def kept(field, value):
    return getattr(profiles.updated(Learner(), Learner(**{field: value}), [field]), field)


@pytest.mark.parametrize(
    ("field", "given", "expected"),
    [
        ("display_name", " 王小明\u3000", "王小明"),
        ("display_name", "<b>O'Neil</b>", "<b>O'Neil</b>"),
        ("language", "zh-Hans-CN", "zh"),
        ("language", "EN_gb", "en"),
        ("language", "", "en"),
        ("locale", "pt_BR", "pt-BR"),
        ("time_zone", "asia/shanghai", "Asia/Shanghai"),
        ("time_zone", "Asia/Calcutta", "Asia/Calcutta"),
        ("time_zone", "", "UTC"),
        ("contact", Contact(email=" o'n+7b@a-b.example "), Contact(email="o'n+7b@a-b.example")),
        ("contact", Contact(email="li@学校.example"), Contact(email="li@学校.example")),
        ("contact", Contact(wecom_user_id="Li.Na_7"), Contact(wecom_user_id="Li.Na_7")),
        ("contact", Contact(email=" "), Contact()),
    ],
)
def test_a_value_is_kept_in_one_spelling(field, given, expected):
    assert kept(field, given) == expected


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("display_name", "a\nb"),
        ("display_name", "a" * 201),
        ("language", "fr"),
        ("language", "english"),
        ("locale", "German"),
        ("locale", "de,en"),
        ("time_zone", "UTC+8"),
        ("time_zone", "Asia"),
        ("time_zone", "localtime"),
        ("time_zone", "../zoneinfo/UTC"),
        ("contact", Contact(email="ada")),
        ("contact", Contact(email="ada@example")),
        ("contact", Contact(email="a..b@example.org")),
        ("contact", Contact(email="Ada <ada@example.org>")),
        ("contact", Contact(email="a@example.org, b@example.org")),
        ("contact", Contact(email="a@example.org\nBcc: b@example.org")),
        ("contact", Contact(email="a" * 250 + "@example.org")),
        ("contact", Contact(wecom_user_id="@all")),
        ("contact", Contact(wecom_user_id="li|wang")),
    ],
)
def test_a_bad_value_is_refused_by_its_fields_name(field, given):
    with pytest.raises(Invalid, match=field):
        kept(field, given)


@pytest.mark.parametrize(
    ("locale", "mark"), [("de", ","), ("es_MX", "."), ("sr-Latn-RS", ","), ("de-CH-1996", ",")]
)
def test_the_grader_understands_a_locale_as_it_is_kept(locale, mark):
    assert decimal_mark(kept("locale", locale)).value == mark


@pytest.mark.parametrize("paths", [["name"], ["ledger"], ["contact.email"], ["*", "locale"]])
def test_a_mask_may_name_only_whole_fields_that_can_be_written(paths):
    with pytest.raises(Invalid, match="it takes display_name, language"):
        profiles.masked(paths, profiles.PERSON_FIELDS)


@pytest.mark.parametrize(
    "name", ["ada", "learners/", "classes/a", "learners/a ", "learners/\0", "learners/" + "a" * 191]
)
def test_a_bad_name_is_refused_with_the_rule(name):
    with pytest.raises(Invalid, match="1 to 190 characters"):
        names.checked("learners", name)
