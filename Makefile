# Every target sets up what it needs. Variables left empty take the command's own default.
GAME ?=
GAMES ?=
SEED ?=
PLAYERS ?=
RULES ?=
SET ?=
JOBS ?=
OUT ?=
VARY ?=
GOALS ?=
ARGS ?=
PYTHON ?= python3

BIN := .venv/bin
LAB := $(BIN)/dominolab
FILES := $(sort $(shell find app reports analyses strategies sim -type f -not -path '*/__pycache__/*'))
# The strict editable install links each file, so it is made again when the list of files changes.
STAMP := .venv/installed-$(firstword $(shell echo $(FILES) | cksum))

option = $(if $(2),--$(1) "$(2)")
OPTIONS = $(call option,games,$(GAMES)) $(call option,seed,$(SEED)) $(call option,players,$(PLAYERS)) \
	$(call option,rules,$(RULES)) $(foreach each,$(SET),--set "$(each)") $(call option,jobs,$(JOBS)) \
	$(call option,out,$(OUT)) $(ARGS)
ONE_GAME = $(or $(GAME),euronimoes)
STUDIES := first-player blank-opening chip-value tile-value luck restricted-play
install = $(BIN)/pip install --quiet --disable-pip-version-check --editable "$(1)" --config-settings editable_mode=strict

.PHONY: help install report simulate tournament train compare sweep tune $(STUDIES) weights test lint bench clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z].*:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile
	@echo "  make STUDY        Run one study: $(STUDIES)"
	@echo "Variables: GAME GAMES SEED PLAYERS RULES SET JOBS OUT VARY GOALS, and ARGS for any other option."
	@echo "Example: make compare SET=market_prices=0,0,1,1,2 GAMES=100k"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(STAMP): pyproject.toml | $(BIN)/pip
	@echo "Installing Dominolab in .venv ..."
	@$(call install,.)
	@rm -f .venv/installed-*
	@touch $@

.venv/extra-%: pyproject.toml | $(STAMP)
	@echo "Installing the $* tools ..."
	@$(call install,.[$*])
	@touch $@

install: $(STAMP) ## Install the dominolab command in .venv/bin

report: $(STAMP) ## Run every study, and write out/report/index.html
	$(LAB) report $(GAME) $(strip $(OPTIONS))

simulate: ## Play a batch of games
tournament: ## Play strategies against each other
train: ## Fit tuned's weights to some rules
compare: ## Show what SET or RULES changes
simulate tournament train compare: $(STAMP)
	$(LAB) $@ $(ONE_GAME) $(strip $(OPTIONS))

sweep: $(STAMP) ## Take settings over values, as in VARY=start_chips=0/1/2/3
	$(LAB) sweep $(ONE_GAME) $(strip $(foreach each,$(VARY),--vary "$(each)") $(OPTIONS))

tune: $(STAMP) ## Search settings for the goals in the file GOALS
	$(LAB) tune $(ONE_GAME) $(strip $(call option,goals,$(GOALS)) $(OPTIONS))

$(STUDIES): $(STAMP)
	$(LAB) study $@ $(ONE_GAME) $(strip $(OPTIONS))

weights: $(STAMP) ## Reproduce the shipped weights
	$(LAB) train euronimoes --from-scratch --games 10M --out strategies/games/euronimoes/tuned-2.toml
	$(LAB) train trominii --from-scratch --games 8M --out strategies/games/trominii/tuned-2.toml
	$(LAB) train all-fives --from-scratch --games 24M --out strategies/games/all_fives/tuned-2.toml
	$(LAB) train all-fives --from-scratch --games 10M --seats 3 --out strategies/games/all_fives/tuned-3.toml
	$(LAB) train all-fives --from-scratch --games 10M --seats 4 --out strategies/games/all_fives/tuned-4.toml

test: $(STAMP) .venv/extra-dev ## Run the tests
	$(BIN)/pytest --numprocesses 2

lint: $(STAMP) .venv/extra-dev ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --package dominolab
	$(BIN)/lint-imports

bench: $(STAMP) ## Measure speed and memory against their targets
	-@$(MAKE) --no-print-directory .venv/extra-bench
	$(BIN)/python benchmarks/bench.py $(ARGS)

clean: ## Remove the install and the tools' caches; results in out/ are kept
	rm -rf .venv build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
