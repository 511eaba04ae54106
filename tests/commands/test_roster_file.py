import pytest

from wellposed_cli.exits import BadInput
from wellposed_cli.formats import roster_file

TWO = ["Ada King", "Ben Okri"]


@pytest.fixture
def read(tmp_path):
    def entries(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return roster_file.read(path)

    return entries


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Ada King\nBen Okri", TWO),
        ("\ufeffName\r\n Ada\u00a0 King \r\n\r\n,\r\nBen Okri\r\n", TWO),
        ("Ada King\rBen Okri\r", TWO),
        ("1. Ada King\n2. Ben Okri\n", TWO),
        ("Name\tAge\nAda King\t12\nBen Okri\t13\n".encode("utf-16"), TWO),
        ("序号,姓名,性别\n1,李伟,男\n2,王芳,女\n".encode("gbk"), ["李伟", "王芳"]),
        ("李伟\n王芳\n".encode("gbk"), ["李伟", "王芳"]),
        ("姓,名\n李,伟\n", ["李伟"]),
        ("Zoë Müller\nJosé\n".encode("cp1252"), ["Zoë Müller", "José"]),
        ("Smith, John\nKing, Ada\n", ["Smith, John", "King, Ada"]),
        ('"Smith, John"\n"O""Neil, Al" \n', ["Smith, John", 'O"Neil, Al']),
        ("Name\nSmith, John\nAda\n", ["Smith, John", "Ada"]),
        ('Student,ID\n"Smith, John",4\n', ["Smith, John"]),
        ("Smith, John;12\nKing, Ada;13\n", ["Smith, John", "King, Ada"]),
        ("Last name,First name,Parent name\nKing,Ada,Ann\nOkri,Ben,Bo\n", TWO),
        ("Name;Vorname\nKing;Ada\nOkri;Ben\n", TWO),
        ("Name,First name\nAda King,Ada\nBen Okri,Ben\n", TWO),
        ("Class 7B\nStudents\n\nNo.,Student Name\n1,Ada King\n2,Ben Okri\n3,\nTotal,2\n", TWO),
        ("sep=;\nname;x\nAda King;1\nname;x\nBen Okri;2\n", TWO),
        ("1,Ada King,F,ada@example.org\n2,Ben Okri,M,ben@example.org\n", TWO),
        ("Ada,King\nBen,Okri\n", TWO),
        (",Ada King,\n,Ben Okri,\n", TWO),
        ("- Ada King\n• Ben Okri\n", TWO),
        ("Student,ID,HW\n  Points Possible,,10\nAda King,1,3\nBen Okri,2,4\nAverage,,3.5\n", TWO),
        ("Last Name,First Name,HW\nDate,,3-Jan\nPoints,,9\nKing,Ada,3\nOkri,Ben,4\n", TWO),
        ("Name\nLast\nNom\nChild, Julia\n", ["Last", "Nom", "Child, Julia"]),
        ("Nom;Classe\nAda King;5e\nBen Okri;5e\n", TWO),
        ("Nom,Prénom\nKing,Ada\nOkri,Ben\n", TWO),
        ("First,Last\nAda,King\nBen,Okri\n", TWO),
        ("```\nAda King\nBen Okri\n```\n", TWO),
        ("Li Wei\nLi Wei\n", ["Li Wei", "Li Wei"]),
    ],
)
def test_names_are_read_however_they_were_saved(read, content, names):
    assert [entry.name for entry in read(content)] == names


def test_a_pupils_id_is_read_but_a_rows_number_is_not(read):
    assert read("No.,Name,Student ID\n1,Ada,007\n") == [roster_file.Entry(2, "Ada", "007")]
    assert read("Name,ID\nAda,1001.0\n") == [roster_file.Entry(2, "Ada", "1001")]
    assert read("No.,Name\n1,Ada\n") == [roster_file.Entry(2, "Ada")]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("", "no names"),
        ("Name\n\n", "no names"),
        (b"PK\x03\x04...", "save the sheet as CSV"),
        ('Name\n"Ada\nBen\n', ":2: a quoted cell"),
        ("Name,Age\nSmith, John,12\n", ":2: the row has more cells"),
        ("Ada King,Ann King\nBen Okri,Bo Okri\n", "cannot tell which column"),
        ("序号,姓名,序号,姓名\n1,李伟,3,张三\n2,王明,4,李四\n", ":1: two columns of names"),
        ("Last\nAda\nBen\n", ":1: 'Last' may be a heading or a pupil; put a heading"),
        ("Ada\nNom\nBen\n", ":2: 'Nom' may be a heading or a pupil"),
        ("King, Ada\nChild, Julia\nOkri, Ben\n", ":2: 'Child, Julia' may be"),
        ("Kid,Age\nAda,12\nBen,13\n", ":1: no heading"),
        ("Ada\n" + "x" * 101, ":2: 'xxx"),
        ("Ada King\nB\x01n\n", "is no name"),
    ],
)
def test_a_file_that_is_no_clear_list_is_refused_with_the_cause(read, content, saying):
    with pytest.raises(BadInput, match=saying):
        read(content)


def test_a_row_that_may_be_no_pupil_is_pointed_out(read, capsys):
    assert len(read("Class 7B\nAda\nBen\n")) == 3
    assert ":1: 'Class 7B' gets a sheet" in capsys.readouterr().err
    assert len(read("My class\n\nAda\nBen\n")) == 3
    assert ":1: 'My class' gets a sheet" in capsys.readouterr().err
