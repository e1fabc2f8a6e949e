# Every target sets up what it needs. Variables left empty take the command's own default.
# A variable is passed on as the option of its name: GAMES as --games. Those in LISTS take several KEY=VALUE.
SHARED := GAMES SEED PLAYERS RULES SET WITH JOBS OUT
VARIABLES := GAME $(SHARED) VARY GOALS RECORD TURN HAND MARKET
LISTS := SET VARY
unexport $(VARIABLES) ARGS
PYTHON ?= python3

BIN := .venv/bin
LAB := $(BIN)/dominolab
FILES := $(sort $(shell find app reports analyses strategies sim -type f -not -path '*/__pycache__/*'))
# The strict editable install links each file, so it is made again when the list of files changes.
STAMP := .venv/installed-$(firstword $(shell echo $(FILES) | cksum))

# What the user typed reaches the command as it is: `value` keeps a $, and the quotes keep the rest from the shell.
# Make splits text at spaces, so until the command is complete those that must stay are written as $(gap).
space := $() $()
gap := <gap>
escaped = $(subst $(space),$(gap),$(subst ','\'',$(value $(1))))
quoted = $(if $(value $(1)),'$(call escaped,$(1))')
flag = --$(shell echo $(1) | tr A-Z_ a-z-)
# In SET="a=1 b=2, 3" each word with an = starts another setting.
words_of = $(subst $(gap), $(gap),$(subst $(gap)=,=,$(call escaped,$(1))))
next_word = $(if $(and $(findstring =,$(2)),$(filter $(gap)%,$(2))),'$(gap)$(1)$(gap)'$(2:$(gap)%=%),$(2))
listed = '$(subst $(space),,$(foreach each,$(call words_of,$(1)),$(call next_word,$(call flag,$(1)),$(each))))'
# In WITH="my rules.py:a more.py:b" each word with a .py: ends a rule.
again = '$(gap)--with$(gap)'
ended = $(foreach each,$(subst $(gap), ,$(call escaped,$(1))),$(each)$(if $(findstring .py:,$(each)),$(again),$(gap)))
chained = '$(subst $(gap)<end>,',$(subst $(again)<end>,',$(subst $(space),,$(call ended,$(1)))<end>))
form_of = $(if $(filter $(1),$(LISTS)),listed,$(if $(filter $(1),WITH),chained,quoted))
option = $(if $(value $(1)),$(call flag,$(1)) $(call $(call form_of,$(1)),$(1)))
# $(call lab,WORDS,VARIABLES) runs a command with the shared options and those of some more variables.
lab = $(subst $(gap), ,$(strip $(LAB) $(1) $(foreach name,$(2) $(SHARED),$(call option,$(name))))) $(value ARGS)
ONE_GAME = $(or $(call quoted,GAME),euronimoes)

# .venv is made again if its Python is missing or too old, or if PYTHON= asks for another version.
THE_PYTHON = $(if $(shell command -v "$(PYTHON)"),"$(PYTHON)",$(PYTHON))
version_of = $(shell $(1) -c 'import sys; v = sys.version_info[:2]; v >= (3, 11) and print("%d.%d" % v)' 2>/dev/null)
IN_VENV := $(call version_of,$(BIN)/python)
WANTED := $(if $(filter command,$(origin PYTHON)),$(call version_of,$(THE_PYTHON)),$(IN_VENV))
AFRESH := $(if $(filter $(WANTED),$(IN_VENV)),,afresh)

STUDIES := first-player blank-opening chip-value tile-value luck restricted-play habits readings
install = $(BIN)/pip install --quiet --disable-pip-version-check --editable "$(1)" --config-settings editable_mode=strict

.PHONY: afresh help install report simulate replay turns tournament train learn compare sweep tune advise review $(STUDIES) findings weights networks test lint bench clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z].*:.*## / {printf "  make %-12s %s\n", $$1, $$2}' Makefile
	@echo "  make STUDY        Run one study: $(STUDIES)"
	@echo "Variables: $(VARIABLES), and ARGS for any other option."
	@echo "Example: make compare SET=market_prices=0,0,1,1,2 GAMES=100k"

$(BIN)/pip: $(AFRESH)
	@test -n "$(call version_of,$(THE_PYTHON))" || { \
		echo "Dominolab needs Python 3.11 or later, and $(PYTHON) is: $$($(THE_PYTHON) --version 2>&1)" >&2; \
		echo "Name another, as in: make install PYTHON=python3.11" >&2; exit 1; }
	$(THE_PYTHON) -m venv --clear .venv

$(STAMP): pyproject.toml $(AFRESH) | $(BIN)/pip
	@echo "Installing Dominolab in .venv ..."
	@$(call install,.)
	@rm -f .venv/installed-*
	@touch $@

.venv/extra-%: pyproject.toml $(AFRESH) | $(STAMP)
	@echo "Installing the $* tools ..."
	@$(call install,.[$*])
	@touch $@

install: $(STAMP) ## Install the dominolab command in .venv/bin

report: $(STAMP) ## Run every study, and write out/report/index.html
	$(call lab,report $(call quoted,GAME))

simulate: ## Play a batch of games
replay: ## Show a game of that batch, turn by turn
turns: ## Make a table of every turn, in the file OUT
tournament: ## Play strategies against each other
train: ## Fit tuned's weights to some rules
learn: ## Teach expert some rules
compare: ## Show what SET or RULES changes
simulate replay turns tournament train learn compare: $(STAMP)
	$(call lab,$@ $(ONE_GAME))

sweep: $(STAMP) ## Take settings over values, as in VARY=start_chips=0/1/2/3
	$(call lab,sweep $(ONE_GAME),VARY)

tune: $(STAMP) ## Search settings for the goals in the file GOALS
	$(call lab,tune $(ONE_GAME),GOALS)

advise: $(STAMP) ## Rank the moves after TURN turns of the game in RECORD, or those of an opening HAND
	$(call lab,advise $(ONE_GAME),RECORD TURN HAND MARKET)

review: $(STAMP) ## Grade every decision of the game in RECORD
	$(call lab,review $(call quoted,RECORD))

$(STUDIES): $(STAMP)
	$(call lab,study $@ $(ONE_GAME))

findings: $(STAMP) ## Run the report, and write docs/findings.md from its tables
	$(BIN)/python docs/write_findings.py

weights: $(STAMP) ## Reproduce the shipped weights
	$(LAB) train euronimoes --force --from-scratch --games 10M --out strategies/games/euronimoes/tuned-2.toml
	$(LAB) train trominii --force --from-scratch --games 8M --out strategies/games/trominii/tuned-2.toml
	$(LAB) train all-fives --force --from-scratch --games 24M --out strategies/games/all_fives/tuned-2.toml
	$(LAB) train all-fives --force --from-scratch --games 10M --seats 3 --out strategies/games/all_fives/tuned-3.toml
	$(LAB) train all-fives --force --from-scratch --games 10M --seats 4 --out strategies/games/all_fives/tuned-4.toml

# $(call network,FOLDER,NAME) is a shipped network, and $(call learn,FOLDER,NAME) the start of its command.
network = strategies/games/$(1)/expert-$(2).npz
learn = $(LAB) learn $(1) --force --seed 1 --out $(call network,$(1),$(2))

networks: $(STAMP) ## Reproduce the shipped networks
	$(call learn,euronimoes,2) --games 4M --from-scratch
	$(call learn,euronimoes,3) --games 80k --seats 3 --start $(call network,euronimoes,2)
	$(call learn,euronimoes,4) --games 50k --seats 4 --start $(call network,euronimoes,3)
	$(call learn,trominii,2) --games 800k --from-scratch
	$(call learn,trominii,4) --games 50k --seats 4 --start $(call network,trominii,2)
	$(call learn,all_fives,2) --games 1500k --from-scratch
	$(call learn,all_fives,3) --games 250k --seats 3 --from-scratch
	$(call learn,all_fives,4) --games 250k --seats 4 --from-scratch
	$(call learn,all_fives,teams) --games 250k --seats 4 --set teams=true --from-scratch
	$(call learn,all_fives,classic-2) --games 100k --rules classic --from-scratch
	$(call learn,all_fives,classic-3) --games 50k --rules classic --seats 3 --from-scratch
	$(call learn,all_fives,classic-teams) --games 50k --rules classic --seats 4 --set teams=true --from-scratch
	$(call learn,all_fives,block-2) --games 200k --rules block --from-scratch
	$(call learn,all_fives,block-3) --games 400k --rules block --seats 3 --from-scratch
	$(call learn,all_fives,block-4) --games 200k --rules block --seats 4 --from-scratch

test: $(STAMP) .venv/extra-dev ## Run the tests
	$(BIN)/pytest --numprocesses 2

lint: $(STAMP) .venv/extra-dev ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --package dominolab
	$(BIN)/lint-imports

bench: $(STAMP) ## Measure speed and memory against their targets
	-@$(MAKE) --no-print-directory .venv/extra-bench
	$(BIN)/python benchmarks/bench.py $(value ARGS)

clean: ## Remove the install and the tools' caches; results in out/ are kept
	rm -rf .venv build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache .import_linter_cache
