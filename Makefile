PACKAGES = build-essential gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf libssl-dev
TEST_PACKAGES = device-tree-compiler iverilog yosys opensta qflow-tech-osu018 openssl valgrind clang lld gcc-riscv64-linux-gnu libc6-dev-riscv64-cross
LINT_PACKAGES = clang-format clang-tidy shellcheck
RESULTS = results/core

GFSIM = .venv/bin/gfsim
C_FILES = $(shell git ls-files '*.c' '*.h' '*.cc' '*.hh' '*.cpp' '*.hpp')

.PHONY: run test test-lowest lint editor setup setup-rtl

run: setup
	$(GFSIM) sweep core -o $(RESULTS)
	$(GFSIM) bench --curve B-163 --curve B-233 --curve B-283

test: setup-rtl
	@scripts/install-packages $(TEST_PACKAGES)
	.venv/bin/pytest -n auto

test-lowest: setup
	scripts/test-lowest

lint: setup
	@scripts/install-packages $(LINT_PACKAGES)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	@clang-format --dry-run --Werror $(C_FILES)
	.venv/bin/python scripts/tidy.py
	shellcheck .ci/run scripts/install-* scripts/test-lowest

editor: setup
	.venv/bin/python scripts/editor.py

setup:
	@scripts/install-packages $(PACKAGES)
	@$(MAKE) --no-print-directory --silent .venv/.ready

setup-rtl: setup
	@scripts/install-packages verilator
	@$(MAKE) --no-print-directory --silent .venv/.rtl

.venv/.rtl:
	scripts/install-environment --extra rtl
	touch $@

.venv/.ready: pyproject.toml uv.lock
	scripts/install-environment $(if $(wildcard .venv/.rtl),--extra rtl)
	$(GFSIM) doctor
	touch $@
