# check-sources.mk: refuses a source that is missing or that make cannot name, and a target that has none.
#
# The functions here take one suspect, of the kind that the heading above them names.
#
# Reads  all that sources.mk sets

# $(call mk.sources-in,FOLDER/): what a misspelt source may have meant.
mk.sources-in = $(wildcard $(addprefix $1*,$(mk.suffixes)))

# Settings of SRCS.
mk.is-recursive = $(findstring **,$($1))
mk.recursive    = make's globs have no **, which $1 uses. Write each depth: src/*.cu src/*/*.cu
$(call mk.forbid,$(call mk.select,mk.is-recursive,$(filter %.SRCS,$(mk.settings))),mk.recursive)

# Files. One look at all the names together is much quicker than one at each.
mk.bad-file-name = make cannot handle the name `$1`. Rename the file
mk.not-a-source  = SRCS names $1, which is not a source. Those end in: $(mk.suffixes)
ifneq ($(call mk.is-awkward,$(mk.sources)),)
  $(call mk.forbid,$(call mk.select,mk.is-awkward,$(mk.sources)),mk.bad-file-name)
endif

# Make splits a name at a space, into parts that do not exist. The shell can find the whole.
ifdef mk.absent
  mk.globs  := $(call mk.select,mk.is-glob,$(foreach t,$(mk.targets),$(call mk.entries,$t)))
  mk.spaced := $(shell printf '%s\n' $(mk.globs) $(addsuffix \ *,$(mk.absent)) | grep -m 1 ' .*\.c[upxc]*$$')
  $(if $(mk.spaced),$(call mk.fail,$(call mk.bad-file-name,$(mk.spaced))))
endif
$(call mk.forbid,$(filter-out $(addprefix %,$(mk.suffixes)),$(mk.sources)),mk.not-a-source)

# Targets. One may say that it has no sources, with an empty SRCS.
mk.is-empty   = $(if $(mk.sources.$1),,$(if $(filter $1.SRCS,$(mk.settings)),$($1.SRCS),$1))
mk.no-sources = $1 has no sources: nothing matches `$(or $($1.SRCS),$1.cu or $1.cpp)`. \
  $(call mk.suggest,$1,$(basename $(call mk.sources-in))) List them in $1.SRCS
mk.has-one-cu = $(call mk.same,.cu,$(suffix $(mk.sources.$1)))
mk.not-one-cu = a fatbin is made from one .cu file, and $1.SRCS gives `$(mk.sources.$1)`
$(call mk.forbid,$(call mk.select,mk.is-empty,$(mk.targets)),mk.no-sources)
$(call mk.forbid,$(call mk.reject,mk.has-one-cu,$(FATBINS)),mk.not-one-cu)

# Only make can tell whether a rule will generate a missing source, and .DEFAULT runs when none does.
# It also runs for the missing file of an -include, which no goal asked for, and must then fail quietly.
mk.no-such-file = $1 does not exist, and no rule makes it. \
  $(call mk.suggest,$1,$(call mk.sources-in,$(dir $1))) Check its name
ifdef mk.absent
  all $(MAKECMDGOALS): mk.for-a-goal := yes
  .DEFAULT: ; @$(call mk.forbid,$(if $(mk.for-a-goal),$@),mk.no-such-file) false
endif
