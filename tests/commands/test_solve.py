def test_a_statement_may_begin_with_a_minus(run):
    assert run("solve", "-2x > 6").stdout.splitlines() == [
        "Read as:  -2x > 6",
        "Solution: x in (-inf, -3)",
        "",
        "  -2x > 6",
        "  x < -3   divide by -2, turn the sign",
    ]


def test_a_statement_with_no_method_is_solved_without_steps(run):
    lines = run("solve", "x^4 + x + 1 = 0").stdout.splitlines()
    assert lines[1] == "Solution: no solution"
    assert lines[3].startswith("No steps: the method finds no factor")


def test_a_system_shows_its_point_and_determinant(run):
    lines = run("solve", "解方程组：x+y=3,5；x-y=0,5", "--decimal-comma").stdout.splitlines()
    assert (lines[1], lines[-1]) == ("Solution: (x, y) = (2, 3/2)", "The determinant is -2.")
    assert lines[-3].startswith("  y = 1.5; x = 2 ")


def test_a_chosen_reading_is_shown(run):
    assert "Note:     a form like 1/2x is read as (1/2)x" in run("solve", "3/4x = 6").stdout


def test_unreadable_text_is_bad_input(run):
    done = run("solve", "sin(x) = 1", status=2)
    assert (done.stdout, "'sin' is beyond" in done.stderr) == ("", True)


def test_an_undecidable_statement_is_still_shown_as_read(run):
    done = run("solve", "x + y = 1", status=1)
    assert (done.stdout, "undecidable" in done.stderr) == ("Read as:  x + y = 1\n", True)
