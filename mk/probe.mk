# probe.mk: asks the scripts in sh/probe/ what is installed, and keeps each answer until a tool changes.
#
# A question is shell assignments, and an answer is make assignments. The answer is kept in $(BUILD_DIR)/probes with
# its question beside it, so asking the same again starts no process.
#
# Reads  PATH, which is part of every question; BUILD_DIR, in a hand-written Makefile
# Sets   mk.problem  why the build cannot work. A hand-written Makefile stops here; cuda.mk reports it later

ifndef mk.probe
include $(dir $(lastword $(MAKEFILE_LIST)))base.mk

# In a hand-written Makefile, no fragment before this one has opened a folder for the answers.
ifndef mk.managed
  $(call mk.ignore-environment,BUILD_DIR MPI TARGET_ARCH)
  # Hidden, since a folder named `build` would satisfy a goal of that name.
  mk.probes := $(or $(strip $(BUILD_DIR)),.cuda-mk)/probes
  $(if $(word 2,$(mk.probes)),$(call mk.fail,make cannot name files in BUILD_DIR=$(BUILD_DIR). Leave out the space))
  $(if $(mk.building),$(call mk.open,$(mk.probes)))
endif

# Asking.

# $(call mk.probe,SCRIPT,QUESTION): sets the variables that it answers with. After a problem, nothing more is asked.
mk.probe = $(if $(mk.problem),,$(if $(mk.building),$(call mk.ask,$1,$2 PATH=$(call mk.quote,$(PATH)))))
mk.ask   = $(call mk.load,$(or $(mk.kept-answer),$(mk.new-answer))) $(if $(mk.managed),,$(mk.stop-if-problem))

# These take SCRIPT,QUESTION too.
mk.new-answer  = $(call mk.script,probe,$(if $(mk.dry),'',$(mk.probes)) $1 $(call mk.quote,$2))
mk.kept-answer = $(foreach file,$(firstword $(mk.kept-files)),$(call mk.read,$(file)))
mk.kept-files  = $(foreach file,$(wildcard $(mk.probes)/$1.*), \
  $(if $(call mk.same,$2,$(call mk.record,$(file))),$(file)))

mk.stop-if-problem = $(if $(mk.problem),$(call mk.fail,$(mk.problem)))

# Writing a question.

# $(call mk.tell,VARIABLES): their values, as shell assignments. The shell knows mk.cuda-std as cuda_std.
mk.tell       = $(foreach v,$1,$(call mk.shell-name,$v)=$(call mk.quote,$(strip $($v))))
mk.shell-name = $(subst -,_,$(1:mk.%=%))

# $(call mk.choices,VARIABLES): the same for what a person may choose, with three lists of how firmly they chose.
# `bound` has all that must hold; of those, `typed` has the command line's and `configured` has cuda.config.mk's.
mk.choices = $(foreach v,$1,$v=$(call mk.quote,$(call mk.choice,$v))) \
  bound='$(call mk.select,mk.is-bound,$1)' \
  typed='$(call mk.select,mk.was-typed,$1)' \
  configured='$(filter $(mk.configured),$1)'

# These take a VARIABLE. Make's own default, such as CXX = g++, is nobody's choice.
mk.choice    = $(if $(filter default,$(origin $1)),,$(call mk.anchored,$1,$(strip $($1))))
mk.is-bound  = $(if $(mk.from-environment),,$(mk.choice))
mk.was-typed = $(filter $1,$(mk.typed))$(mk.is-typed)

# $(call mk.anchored,VARIABLE,VALUE): a path is made absolute, so that a question reads the same in any folder.
mk.anchored = $(if $(mk.is-path),$(abspath $2),$2)
mk.is-path  = $(if $(word 2,$2),,$(filter CUDA_PATH,$1)$(findstring /,$2))

# Using an answer.

# $(call mk.settle,VARIABLE,VALUE): replaces a choice with what it came to. A hand-written Makefile can still add to
# it, since `override` is used there only where a plain assignment would be ignored. A Makefile's own choice gets
# none either, since late.mk would drop its `export` with it.
mk.settle         = $(eval $(if $(mk.needs-override),override) $1 := $$2)
mk.needs-override = $(if $(mk.is-written),,$(mk.managed))$(filter command override,$(origin $1))
endif
