# uses.mk: follows USES from library to library, and leaves out what is optional and not installed.
#
# Reads  NAME.USES, NAME.OPTIONAL, SOURCE.OPTIONAL, mk.missing.NAME, mk.sms.SOURCE
# Sets   mk.uses.NAME       all that a target uses, each library before those that it uses in turn
#        mk.built           the targets that can be built; mk.skipped, the others; mk.skip.NAME, the reason
#        mk.problem         when one that is not OPTIONAL cannot be
#        mk.optional-files  the OPTIONAL sources; mk.sources.NAME loses those that are for other architectures
#        mk.haves.NAME      the -DHAVE_ flags for the optional parts that are there
#
# The functions here take the NAME of a target or a library, unless they show otherwise.

# mk.lacks.NAME: the first thing that NAME cannot do without and that is not installed.
mk.required   = $(filter-out %?,$(mk.wishes))
mk.is-missing = $(mk.missing.$1)
mk.first-lack = $(firstword $(call mk.select,mk.is-missing,$1 $(call mk.reach,$1,mk.required)))
mk.why-not    = $(mk.missing.$(mk.lacks.$1))
$(call mk.tabulate,mk.lacks,mk.first-lack,$(sort $(mk.names) $(mk.wished)))

# $(call mk.available,WISHES): those that can be had, without their `?`.
mk.available = $(call mk.reject,mk.why-not,$(1:?=))

mk.granted = $(call mk.available,$(mk.wishes))
mk.uses-of = $(call mk.reach,$1,mk.granted)
$(call mk.tabulate,mk.uses,mk.uses-of,$(mk.targets))

# A target that lacks something must be OPTIONAL, or a library, which leaves the decision to its users.
mk.built    := $(call mk.available,$(mk.targets))
mk.skipped  := $(filter-out $(mk.built),$(mk.targets))
mk.stranded := $(firstword $(call mk.reject,mk.is-optional,$(filter-out $(mk.wished),$(mk.skipped))))
$(call mk.tabulate,mk.skip,mk.why-not,$(mk.skipped))
ifdef mk.stranded
  mk.problem ?= $(mk.stranded) uses $(mk.lacks.$(mk.stranded)), but $(mk.skip.$(mk.stranded))
endif

# $(call mk.is-left-out,SOURCE): the build has none of the architectures that this OPTIONAL file is for.
mk.is-left-out = $(if $(mk.sms.$1),,$($1.SMS))

mk.optional-scopes := $(basename $(call mk.select,mk.is-on,$(filter %.OPTIONAL,$(mk.settings))))
mk.optional-files  := $(filter $(mk.sources),$(mk.optional-scopes))
mk.left-out        := $(call mk.select,mk.is-left-out,$(mk.optional-files))
mk.kept-sources     = $(filter-out $(mk.left-out),$(mk.sources.$1))
$(call mk.tabulate,mk.sources,mk.kept-sources,$(mk.targets))

# mk.parts.NAME: its optional libraries and files that are there, as in `nccl hopper`.
mk.optional-parts = $(call mk.available,$(filter %?,$(mk.wishes))) \
  $(basename $(notdir $(filter $(mk.optional-files),$(mk.sources.$1))))
$(call mk.tabulate,mk.parts,mk.optional-parts,$(mk.names))

# mk.have.PART: its flag. Make has no upper case, so one tr spells them all, and $(join) pairs them up again.
mk.all-parts := $(sort $(foreach name,$(mk.names),$(mk.parts.$(name))))
mk.macros    := $(if $(mk.all-parts),$(shell echo '$(mk.all-parts)' | LC_ALL=C tr a-z.+- A-Z_X_))
$(foreach assignment,$(join $(mk.all-parts:%=mk.have.%:=-DHAVE_),$(mk.macros)),$(eval $(assignment)))

# A library's users get its flags too, so that its headers mean the same to both.
mk.haves-of = $(sort $(foreach name,$1 $(mk.uses.$1),$(foreach part,$(mk.parts.$(name)),$(mk.have.$(part)))))
$(call mk.tabulate,mk.haves,mk.haves-of,$(mk.built))
