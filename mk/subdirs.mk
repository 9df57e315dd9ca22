# subdirs.mk: hands goals down to the folders that are projects of their own.
#
# Reads  SUBDIRS, mk.inherited, mk.amended
# Sets   mk.subdirs  the same, with no ./ in front and no / behind

mk.subdirs := $(patsubst ./%,%,$(patsubst %/,%,$(SUBDIRS)))

# Of a FOLDER.
mk.is-project  = $(wildcard $(addprefix $1/,GNUmakefile makefile Makefile))
mk.no-makefile = SUBDIRS names $1, which has no Makefile. \
  $(call mk.suggest,$1,$(patsubst %/Makefile,%,$(wildcard $(dir $1)*/Makefile))) Check SUBDIRS
$(call mk.forbid,$(call mk.reject,mk.is-project,$(mk.subdirs)),mk.no-makefile)

# Make passes on what this Makefile does to CXX or CPPFLAGS if, and only if, the shell happens to export that too.
# A folder must build the same either way, so it gets the shell's value.
ifneq ($(and $(mk.subdirs),$(mk.amended)),)
  mk.inherited += $(call mk.script,as-inherited,$(mk.pid) '$(mk.amended)' $(mk.own-makefiles))
endif

# $(call mk.descend,FOLDER): the make command for it. It shares the top project's probes.
mk.descend = $(mk.inherited) CUDA_MK_TOP="$$(realpath --relative-to=$1 $(mk.top))" \
  CUDA_MK_PATH=$(if $(mk.path),$(mk.path)/)$1 CUDA_MK_PROBES=$(patsubst $(mk.top)/%,%,$(mk.probes)) \
  $(MAKE) --no-print-directory -C $1

# $(call mk.visits,GOAL): for each folder, the rule that makes GOAL there.
mk.visits = $(addprefix mk.$1/,$(mk.subdirs))

# $(call mk.hand-down,GOAL,ARGUMENTS): makes GOAL in every folder too, side by side.
mk.hand-down = $(if $(mk.subdirs),$(eval $(mk.hand-down-rules)))
define mk.hand-down-rules
.PHONY: $(mk.visits)
$1: $(mk.visits)
$(mk.visits): mk.$1/%: ; +@$$(call mk.descend,$$*) $1 $2
endef
