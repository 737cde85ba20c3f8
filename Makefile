PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

# Pulumi's SDKs are large: without cached bytecode every run compiles them again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup plan up down test e2e e2e-core e2e-slow lint bench bench-monitoring bench-trace bench-trace-sandbox catalog snapshots reference lock

setup: $(READY)

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or later is needed: make PYTHON=/path/to/python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check "$$(grep '^uv==' requirements.lock)"
	$(BIN)/uv pip install --quiet --python $(BIN)/python -r requirements.lock -e .
	touch $@

plan: setup
	@$(BIN)/ml-platform check Pulumi.dev.yaml

up: setup
	@$(BIN)/python -m sandbox up

down: setup
	@$(BIN)/python -m sandbox down

test: setup
	$(BIN)/pytest --ignore=tests/e2e --numprocesses=2 --dist=loadfile

E2E := $(BIN)/pytest --numprocesses=3 --dist=loadgroup --verbose --durations=10
# Each of these deploys a stack of its own, most of them several times. CI has no time for them.
SLOW := edits existing_cluster interrupted keeping_data monitoring own_account people_and_storage prod pull_requests \
	ray status teams upgrade_with_jobs upgrade_with_people usage

e2e: setup
	$(E2E) tests/e2e

e2e-core: setup
	$(E2E) tests/e2e $(SLOW:%=--ignore=tests/e2e/test_%.py)
	@echo "Not run: $(SLOW:%=test_%.py). 'make e2e-slow' runs them."

e2e-slow: setup
	$(E2E) $(SLOW:%=tests/e2e/test_%.py)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@# mypy cannot follow an editable install's mapping of components/ to ml_platform.
	@mkdir -p .venv/typed && ln -sfn ../../components .venv/typed/ml_platform
	MYPYPATH=.venv/typed $(BIN)/mypy -p ml_platform -p sandbox
	MYPYPATH=.venv/typed $(BIN)/mypy --explicit-package-bases __main__.py scripts
	PYTHONPATH=.venv/typed:. $(BIN)/lint-imports

bench: setup
	$(BIN)/python -m sandbox.bench
	$(BIN)/python -m scripts.bench_speed
	$(BIN)/python -m scripts.bench_status

bench-monitoring: setup
	$(BIN)/python -m scripts.bench_monitoring

# TRACE is the path of openb_pod_list_default.csv, from github.com/alibaba/clusterdata (cluster-trace-gpu-v2023).
TRACE_PATH = "$(or $(TRACE),$(error Give the trace's path: make $@ TRACE=openb_pod_list_default.csv))"

bench-trace: setup
	$(BIN)/python -m scripts.bench_trace $(TRACE_PATH)

bench-trace-sandbox: setup
	$(BIN)/python -m scripts.bench_trace $(TRACE_PATH) --sandbox

catalog: setup
	$(BIN)/python scripts/generate_catalog.py

snapshots: setup
	$(BIN)/python -m tests.test_snapshots

reference: setup
	$(BIN)/python -m scripts.generate_reference

lock: setup
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o requirements.lock
