# Each target installs what it needs into .venv. Choose the interpreter with PYTHON=...
PYTHON ?= python3
BIN := .venv/bin
CONTRACTS := pyproject.toml hatch_build.py $(wildcard protos/wellposed/v1/*.proto)
# Tests start Python often, so it keeps its bytecode even where the environment says not to.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 \
	--dist loadgroup --no-loadscope-reorder
BENCHMARKS ?= certify candidates families one_call grading selection cold_start scaling \
	homework streams options diagnosis explanations dialogues
FUZZERS ?= schema statement typed_answer paper ledger bank

.PHONY: demo test test-slow test-all cluster lint format bench soak fuzz release goldens clean

demo: .venv/installed ## write a worksheet and its key to out/
	$(BIN)/wellposed gen --schema quadratic --levels 1:2,2:3,3:3,4:2 --seed 2026 --out out --force

test: .venv/installed-dev
	$(PYTEST) -m 'not slow' $(PYTEST_ARGS)

test-slow: .venv/installed-dev ## the tests that build, install, kill and wait, or sweep all content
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

# An editable install never compiles the kernel, so the benchmarks have an install of their own.
bench:
	test -d .venv-bench || $(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet '.[dev,bench]'
	set -e; for name in $(BENCHMARKS); do \
		echo "== $$name"; \
		PYTHONPATH=deploy:benchmarks .venv-bench/bin/python -m benchmarks.$$name; \
	done

soak: .venv/installed-dev ## ten minutes of mixed calls on the local cluster, with kills
	$(BIN)/python -m benchmarks.soak --minutes 10

fuzz: .venv/installed-dev ## five minutes for each parser
	$(BIN)/pip install --quiet atheris
	set -e; for name in $(FUZZERS); do $(BIN)/python fuzz/$$name.py -max_total_time=300; done

release: .venv/installed-dev ## record this version in tests/released, for later ones to be held to
	PYTHONPATH=tests:deploy $(BIN)/python tests/released/record.py

goldens: .venv/installed-dev ## rewrite tests/golden and the schemas' catalogue, after a change meant to alter them
	$(BIN)/pytest tests/commands/test_golden.py tests/generator/test_bundled.py \
		tests/path/test_lessons_content.py --update-goldens

clean:
	rm -rf .venv .venv-bench .tools out dist libs/wellposed/v1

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
