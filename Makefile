# Each target installs what it needs into .venv. Choose the interpreter with PYTHON=...
PYTHON ?= python3
BIN := .venv/bin
CONTRACTS := pyproject.toml hatch_build.py $(wildcard protos/wellposed/v1/*.proto)
# Tests start Python often, so it keeps its bytecode even where the environment says not to.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 \
	--dist loadgroup --no-loadscope-reorder

.PHONY: demo test test-slow test-all cluster lint format bench goldens clean

demo: .venv/installed ## write a worksheet and its key to out/
	$(BIN)/wellposed gen --schema quadratic --levels 1:2,2:3,3:3,4:2 --seed 2026 --out out --force

test: .venv/installed-dev
	$(PYTEST) -m 'not slow' $(PYTEST_ARGS)

test-slow: .venv/installed-dev ## the tests that build, install, or kill a process and wait
	$(PYTEST) -m slow $(PYTEST_ARGS)

test-all: .venv/installed-dev
	$(PYTEST) $(PYTEST_ARGS)

cluster: .venv/installed-dev ## NATS, PostgreSQL and each service as processes on loopback
	PYTHONPATH=deploy $(BIN)/python -m local_cluster

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	buf lint
	buf format --diff --exit-code

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/installed-bench
	$(BIN)/python benchmarks/certify.py
	$(BIN)/python benchmarks/candidates.py
	$(BIN)/python benchmarks/families.py
	$(BIN)/python benchmarks/one_call.py
	$(BIN)/python benchmarks/grading.py
	$(BIN)/python benchmarks/selection.py
	$(BIN)/python benchmarks/cold_start.py
	$(BIN)/python benchmarks/options.py
	$(BIN)/python benchmarks/homework.py
	$(BIN)/python benchmarks/diagnosis.py
	$(BIN)/python benchmarks/explanations.py
	$(BIN)/python -m benchmarks.dialogues
	PYTHONPATH=deploy $(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/streams.py

goldens: .venv/installed-dev ## rewrite tests/golden and the schemas' catalogue, after a change meant to alter them
	$(BIN)/pytest tests/commands/test_golden.py tests/generator/test_bundled.py \
		tests/path/test_lessons_content.py --update-goldens

clean:
	rm -rf .venv .tools out dist libs/wellposed/v1

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wellposed needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

# Installing is what compiles the contracts, so a changed proto file installs again.
.venv/installed: $(CONTRACTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: $(CONTRACTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch .venv/installed $@

.venv/installed-bench: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[bench]'
	@touch $@
