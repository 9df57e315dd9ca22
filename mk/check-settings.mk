# check-settings.mk: refuses a setting that is misspelt or cannot work, and gives the nearest one that can.
#
# A check is a list of offenders and the message for the first of them, given to mk.forbid. The functions here take
# one suspect: a library, or the name of a variable.
#
# Reads  all that targets.mk sets, mk.sources, and the variables of flags

ifeq ($(strip $(mk.targets) $(TESTS) $(SUBDIRS) $(filter-out all,$(MAKECMDGOALS))),)
  $(call mk.fail,nothing is declared. Set one of these above the include: $(mk.lists))
endif

# Libraries.
mk.usable          := $(mk.libraries) $(EXTERNAL_LIBS) mpi openmp $(mk.nvidia-libraries)
mk.unknown-library  = USES names an unknown library: $1. $(call mk.suggest,$1,$(mk.usable)) \
  One from elsewhere goes in EXTERNAL_LIBS
$(call mk.forbid,$(filter-out $(mk.usable),$(mk.wished)),mk.unknown-library)

# Settings. A dotted variable with neither a known scope nor a known key is the project's own business.
mk.scope   = $(basename $1)
mk.key     = $(patsubst .%,%,$(suffix $1))
mk.keys-of = $(strip \
  $(if $(filter $(mk.scope),all $(mk.targets)),$(mk.target-keys)) \
  $(if $(filter $(mk.scope),all $(TESTS)),$(mk.test-keys)) \
  $(and $(filter $(mk.scope),$(PROGRAMS)),$(mk.needs-mpi),RANKS THREADS) \
  $(if $(filter $(mk.scope),$(EXTERNAL_LIBS)),$(mk.external-keys)) \
  $(if $(filter $(mk.scope),$(mk.sources)),$(mk.source-keys)))

mk.fits     = $(filter $(mk.key),$(mk.keys-of))
mk.misfits := $(call mk.reject,mk.fits,$(mk.settings))

# A known scope with a key that it cannot have.
mk.key-cure = $(or \
  $(if $(filter $(mk.key),$(mk.test-keys)),Add $(mk.scope) to TESTS.), \
  $(and $(filter $(mk.key),$(mk.target-keys)),$(filter $(mk.scope),$(TESTS)),Add $(mk.scope) to PROGRAMS.), \
  $(call mk.suggest,$(mk.key),$(mk.keys-of)))
mk.wrong-key = $1 is not a setting. $(mk.key-cure) The keys of $(mk.scope) are: $(sort $(mk.keys-of))
$(call mk.forbid,$(call mk.select,mk.keys-of,$(mk.misfits)),mk.wrong-key)

# A known key with an unknown scope.
mk.wrong-scope = $1 is set for no declared target, test or source. \
  $(call mk.suggest,$(mk.scope),all $(mk.names) $(TESTS) $(mk.sources)) Otherwise declare $(mk.scope)
$(call mk.forbid,$(filter $(addprefix %.,$(mk.keys)),$(mk.misfits)),mk.wrong-scope)

# A scope such as src/%.cu fits above, where $(filter) takes it for a pattern, but its settings are never looked up.
mk.pattern = $1 has a pattern for its scope. Name each file, or give those files a library of their own
$(call mk.forbid,$(foreach v,$(filter-out $(mk.misfits),$(mk.settings)),$(if $(findstring %,$v),$v)),mk.pattern)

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

# Flags. Web pages and word processors turn - and " into look-alikes.
mk.look-alikes  = $(filter –% —% −% ‐% ‑% “% ‘%,$(value $1))
mk.pasted       = `$(firstword $(mk.look-alikes))` in $1 starts with a typographic dash or quote. \
  Type it again with - or "
mk.flag-holders := $(mk.flag-variables) GENCODE_FLAGS $(filter %FLAGS %.LDLIBS %.DEFINES,$(mk.settings))
$(call mk.forbid,$(call mk.select,mk.look-alikes,$(mk.flag-holders)),mk.pasted)
