PYTHON ?= python3
BIN := .venv/bin
SEEDS ?= 1 100

.PHONY: demo test lab stories kubeadm-lab systemd-lab docker-lab browser bench

demo: .venv/installed
	$(BIN)/etcdlogdoctor analyze --fail-on never samples/member-removed

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

lab: .venv/installed
	$(BIN)/pytest -m lab tests/lab $(LAB)

stories: .venv/installed
	$(BIN)/python -m tests.lab.stories "$$(mktemp -d)" $(SEEDS)

kubeadm-lab: .venv/installed
	$(BIN)/pytest -m kubeadm -rs tests/lab/kubeadm $(LAB)

systemd-lab: .venv/installed
	$(BIN)/pytest -m systemd -rs tests/lab/systemd $(LAB)

docker-lab: .venv/installed
	$(BIN)/pytest -m docker -rs tests/lab/docker $(LAB)

browser: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[browser]'
	$(BIN)/pytest -m browser tests/reports

bench: .venv/installed
	$(BIN)/python -m bench $(BENCH)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q etcdlogdoctor
	touch $@
