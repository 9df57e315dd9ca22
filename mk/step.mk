# step.mk: the one place that runs a command, prints it and records it.
#
# An output is made again when its command differs from the recorded one, or when sh/open.sh found that one of
# the files it was made from has changed. Both are known while parsing, so `make -n` and `make -q` tell the truth.
#
# A record is a script. TOOLS is all else that the output depends on: the tools' identity, their environment, DEPS.
#
#     COMMAND # TOOLS
#     ## the project's headers that it read
#
# Reads  V, mk.first, mk.changed.OUTPUT
# Sets   mk.command.OUTPUT  the command of each step
#        mk.author          the Makefile that signs the products

# $(call mk.step,OUTPUT,VERB SUBJECT,PREREQUISITES,COMMAND,TOOLS): the rule for OUTPUT.
# After `clean` no record counts. The ^ ties the comparison to the record's start.
mk.step = $(eval $(mk.step-rule))
define mk.step-rule
mk.label.$1   := $$2
mk.command.$1 := $$4
mk.tools.$1   := $$5
$1: $3 $(call mk.headers-or-force,^$4 $(mk.hash) $5$(mk.hash)$(mk.hash),^$(if $(mk.first),,$(mk.record))) | $(mk.first)
	$$(mk.recipe)
endef

# $(call mk.headers-or-force,START,RECORD): the rest of a record that starts as it should, or else mk.force.
mk.headers-or-force = $(if $(findstring $1,$2),$(subst $1,,$2),mk.force)

# The recipe of every step, and its parts. A dry run shows the bare command.
mk.recipe = $(if $(mk.dry),$(mk.command.$@),$(mk.make-folder)$(mk.write-script)$(mk.sign)$(mk.run-script))

# The command goes into a file, where it needs no quoting and may be of any length.
mk.write-script = $(file >$(call mk.beside,$@,run),$(mk.command.$@) $(mk.hash) $(mk.tools.$@))

# Several Makefiles may share a build folder, so a product says whose it is.
mk.author := $(abspath $(firstword $(MAKEFILE_LIST)))
mk.sign    = $(if $(filter $@,$(mk.products)),$(file >$(call mk.beside,$@,author),$(mk.author)))

# A + before the recipe lets nvcc borrow make's idle job slots, to compile architectures side by side.
mk.lend-slots    = $(if $(filter NVCC,$(mk.label.$@)),+)
mk.verbosity    := $(or $(filter 1 2,$(V)),$(if $(findstring s,$(mk.switches)),silent,0))
mk.changed-input = $(or $(mk.changed.$@),$(firstword $(filter-out mk.force,$?)))
mk.run-script    = $(mk.lend-slots)@bash $(mk.sh)/step.sh $(mk.out) $@ $(mk.label.$@) '$(mk.path)' $(mk.verbosity) \
  $(call mk.quote,$(mk.changed-input))
