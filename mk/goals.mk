# goals.mk: the goals `all` and `help`, and one for each target and each of SUBDIRS.
#
# A public goal has prerequisites and no recipe, so that a project can add either. Its work is done by mk.GOAL.
#
# Reads  mk.targets, mk.subdirs
# Sets   mk.named           the targets whose name is free to be a goal
# Rules  mk.build.NAME      builds a target; products.mk says how
#        mk.toolchain       succeeds when the toolchain can work
#        mk.report-problem  fails with the reason why it cannot
#        mk.force           is never up to date

mk.goals := all run test clean install config help doctor explain inspect build testrun clobber
mk.named := $(filter-out $(mk.goals) $(mk.subdirs),$(mk.targets))

# A rule of the project's above the include would otherwise be the default.
.DEFAULT_GOAL := all
.PHONY: all help mk.help mk.force mk.keep-quiet mk.toolchain mk.report-problem
.PHONY: $(mk.named) $(mk.subdirs) $(addprefix mk.build.,$(mk.targets))

# `all` goes by a target's name where it can, so that what the project adds to that name counts either way.
all: $(mk.named) $(addprefix mk.build.,$(mk.targets))
$(call mk.hand-down,all)
$(mk.subdirs): %: mk.all/%
$(mk.named): %: mk.build.%

# Make says "Nothing to be done" unless it has run a recipe, so each of SUBDIRS runs an empty one.
ifneq ($(if $(mk.dry),,$(mk.path)),)
  all: mk.keep-quiet
endif

# NVIDIA's names, only when typed: `build` is also the name of a folder.
.PHONY: $(filter build testrun clobber,$(MAKECMDGOALS))
$(filter build,$(MAKECMDGOALS)): all
$(filter testrun,$(MAKECMDGOALS)): test
$(filter clobber,$(MAKECMDGOALS)): clean

help: mk.help
mk.help:
	@echo "cuda.mk $(call mk.read,$(mk.dir)/VERSION)"
	@printf '%s\n' $(foreach list,$(mk.lists),$(if $($(list)),'  $(list): $(strip $($(list)))'))
	@cat $(mk.dir)/help.txt

mk.toolchain mk.keep-quiet: ; @:

# Touching would leave empty programs with good records.
ifneq ($(findstring t,$(mk.switches)),)
  mk.problem := make -t cannot mark this build as done, since commands and inputs decide that, not times. Leave out -t
endif

# A dry run does not run the report, so there it is the expansion that fails. The + gets -t to expand it too.
mk.report-problem:
	+$(if $(mk.dry),$(call mk.fail,$(mk.problem)))
	@bash $(mk.sh)/report-once.sh $(mk.probes) $(call mk.quote,$(subst $(mk.newline),\n,$(mk.problem)))
