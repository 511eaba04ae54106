import pytest

from wellposed_cli.exits import BadInput
from wellposed_cli.formats import log_file

HEADER = "learner,skill,correct\n"
PLAIN = HEADER + "Zoë,1001,1\nBo,b,0\nZoë,b,1\n"


@pytest.fixture
def read(tmp_path):
    def rows(content):
        path = tmp_path / "log.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        log = log_file.read(path)
        skills = [log.skill_names[at] for at in log.skills]
        return list(zip(log.learners, skills, log.correct, strict=True))

    return rows


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + PLAIN.replace(",", ";").replace(";1\n", ";1,0\n"),
        "Skill log, 7B\n\n" + PLAIN.replace(",", " , ") + ",,\n\n",
        HEADER + "Zoë,1001.0,1.0\n\ufeff" + HEADER + "Bo,b,0.0\nZoe\u0308,b,１",
        'Correct?,note,Skill ID,user_id\nTRUE,"a\nb","1,001",7\nno,,b,8\nYes,,b,７\n',
        "student,learner,skill,correct,\nx,O'Neil,1001,1,\nx,Nan,b,0,\nx,O’Neil,b,1\n",
        "学生,知识点,是否正确\n李伟,1001,对\n王芳,b,错\n李伟,b,对\n".encode("gbk"),
    ],
)
def test_a_log_reads_the_same_however_it_was_saved(read, content, capsys):
    assert read(content) == [(0, "1001", True), (1, "b", False), (0, "b", True)]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no answers"),
        (HEADER, "no answers"),
        ("Title\nlearner,skill,score\n1,a,1", ":2: no header names a column 'correct'"),
        ("1,a,1\n", ":1: no header names a column 'learner'"),
        ("learner,skill,Skill,correct\n1,a,b,1", "exactly one column must be named skill"),
        (PLAIN + "Bo,b,0.5", ":5: correct must be 1 or 0"),
        (PLAIN + "Bo,b,10", ":5: correct must be 1 or 0"),
        (PLAIN + "Bo,b", ":5: correct must be 1 or 0"),
        (PLAIN + ",b,1", ":5: the row has no learner"),
        (PLAIN + "Total,,1", ":5: the row has no skill"),
        (PLAIN + "Bo,NA,1", ":5: the row has no skill, only 'NA'"),
        (PLAIN + "#DIV/0!,b,1", ":5: the row has no learner"),
        (PLAIN + "2.0241E+11,b,1", ":5: the learner 2.0241E.11 is an id that a spreadsheet"),
        (PLAIN + "Bo\0,b,1", ":5: .* control character"),
        (PLAIN + '"Bo\nabsent",b,1', ":5: .* control character"),
        (PLAIN + "Li, Bo,1,0", ":5: the row has more cells"),
        (PLAIN + '"Bo,b,1\nBo,b,1', ":5: a quoted cell"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(read, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("Bo,a,1\nbo,a,1", "'Bo' and 'bo' count as two learners"),
        ("007,a,1\n7,a,1", "'007' and '7' count as two learners"),
        ("1,one-step,1\n1,<b>one&nbsp;step</b>,1", "count as two skills"),
        ("1,a,1\n2,a,1\n3,a,1\nTotal,a,1", "'Total' counts as one of the learners"),
        ("1,a,1,2026-03-02\n1,a,0,2026-03-01", ":3: this row is dated before"),
    ],
)
def test_what_is_doubtful_is_read_with_a_warning(read, rows, warning, capsys):
    assert len(read("learner,skill,correct,date\n" + rows)) == rows.count("\n") + 1
    assert warning in capsys.readouterr().err


def test_numbered_skills_and_each_learners_own_dates_are_not_doubtful(read, capsys):
    rows = read("learner,skill,correct,date\n1,1.12,1,2026-03-02\n2,11.2,0,2026-03-01")
    assert rows == [(0, "1.12", True), (1, "11.2", False)]
    assert capsys.readouterr().err == ""


def test_a_second_header_is_never_taken_for_a_right_answer(tmp_path):
    path, first = tmp_path / "log.csv", "learner,skill,correct\nada,sums,0\n"
    path.write_text(first + "Student,Skill,Correct\nben,sums,0E+00\n")
    assert list(log_file.read(path).correct) == [False, False]
    path.write_text(first + "skill,learner,correct\nsums,ben,0\n")
    with pytest.raises(BadInput, match=":3: this header has its columns in another order"):
        log_file.read(path)
