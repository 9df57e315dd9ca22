# checks.mk: refuses a declaration that is misspelt or cannot work, and gives the nearest one that can.
#
# A check is a list of offenders and the message for the first of them, given to mk.forbid. The functions here take
# one suspect: a library, a file, a variable or a target, as the heading above them says.
#
# Reads  all that targets.mk and sources.mk set
# Sets   mk.keys  every KEY that a setting may have

mk.source-keys   := INCLUDES DEFINES CPPFLAGS CFLAGS CXXFLAGS NVCCFLAGS STD SMS RDC DEPS OPTIONAL
mk.target-keys   := $(mk.source-keys) SRCS USES LDFLAGS LDLIBS CXX ARGS INSTALL
mk.external-keys := INCLUDES DEFINES LDFLAGS LDLIBS USES RDC DEPS
mk.test-keys     := RUN RANKS THREADS GPUS TIMEOUT EXPECT
mk.keys          := $(mk.target-keys) $(mk.test-keys)

# $(call mk.sources-in,FOLDER/): what a misspelt source may have meant.
mk.sources-in = $(wildcard $(addprefix $1*,$(mk.suffixes)))

ifdef mk.building

ifeq ($(strip $(mk.targets) $(TESTS) $(SUBDIRS) $(filter-out all,$(MAKECMDGOALS))),)
  $(call mk.fail,nothing is declared. Set one of these above the include: $(mk.lists))
endif

# Libraries.
mk.usable          := $(mk.libraries) $(EXTERNAL_LIBS) mpi openmp $(mk.nvidia-libraries)
mk.unknown-library  = USES names an unknown library: $1. $(call mk.suggest,$1,$(mk.usable)) \
  One from elsewhere goes in EXTERNAL_LIBS
$(call mk.forbid,$(filter-out $(mk.usable),$(mk.wished)),mk.unknown-library)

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

# Settings. A dotted variable with neither a known scope nor a known key is the project's own business.
mk.scope   = $(basename $1)
mk.key     = $(patsubst .%,%,$(suffix $1))
mk.keys-of = $(strip \
  $(if $(filter $(mk.scope),all $(mk.targets)),$(mk.target-keys)) \
  $(if $(filter $(mk.scope),all $(TESTS)),$(mk.test-keys)) \
  $(if $(filter $(mk.scope),$(EXTERNAL_LIBS)),$(mk.external-keys)) \
  $(if $(filter $(mk.scope),$(mk.sources)),$(mk.source-keys)))

mk.has-wrong-key = $(if $(mk.keys-of),$(filter-out $(mk.keys-of),$(mk.key)))
mk.wrong-key     = $1 is not a setting. $(if $(filter $(mk.key),$(mk.test-keys)),Add $(mk.scope) to TESTS., \
  $(call mk.suggest,$(mk.key),$(mk.keys-of))) The keys of $(mk.scope) are: $(sort $(mk.keys-of))
$(call mk.forbid,$(call mk.select,mk.has-wrong-key,$(mk.settings)),mk.wrong-key)

mk.has-wrong-scope = $(if $(mk.keys-of),,$(filter $(mk.keys),$(mk.key)))
mk.wrong-scope     = $1 is set for no declared target, test or source. \
  $(call mk.suggest,$(mk.scope),all $(mk.names) $(TESTS) $(mk.sources)) Otherwise declare $(mk.scope)
$(call mk.forbid,$(call mk.select,mk.has-wrong-scope,$(mk.settings)),mk.wrong-scope)

# Settings with few values.
mk.has-wrong-std = $(filter-out c++% gnu++%,$($1))
mk.wrong-std     = $1 = $($1) is no C++ standard. Write c++17 or the like; for C put -std= in CFLAGS
$(foreach v,$(filter %.RDC %.OPTIONAL %.INSTALL,$(mk.settings)),$(call mk.one-of,$v,0 1))
$(call mk.forbid,$(call mk.select,mk.has-wrong-std,$(filter %.STD,$(mk.settings))),mk.wrong-std)

# Settings that would reach nothing.
mk.no-scope   = $1 has no scope. Write all.$1, or NAME.$1 for one target
mk.no-targets = $1 is set, but this Makefile has no targets, and SUBDIRS have settings of their own. Set it in theirs
$(call mk.forbid,$(if $(filter %.USES,$(mk.settings)),,$(call mk.select,mk.is-written,USES)),mk.no-scope)
ifeq ($(strip $(mk.targets) $(TESTS)),)
  $(call mk.forbid,$(call mk.select,mk.is-written,$(filter all.%,$(mk.settings))),mk.no-targets)
endif

# Many a hand-written Makefile keeps its program's name in EXEC.
ifneq ($(and $(filter run test testrun,$(MAKECMDGOALS)),$(filter $(PROGRAMS),$(notdir $(EXEC)))),)
  $(call mk.fail,EXEC goes in front of what is run and cannot be the program itself. Give your variable another name)
endif

# Variables of flags. Web pages and word processors turn - and " into look-alikes.
mk.look-alikes  = $(filter –% —% −% ‐% ‑% “% ‘%,$(value $1))
mk.pasted       = `$(firstword $(mk.look-alikes))` in $1 starts with a typographic dash or quote. \
  Type it again with - or "
mk.flag-holders := $(mk.flag-variables) GENCODE_FLAGS $(filter %FLAGS %.LDLIBS %.DEFINES,$(mk.settings))
$(call mk.forbid,$(call mk.select,mk.look-alikes,$(mk.flag-holders)),mk.pasted)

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

endif
