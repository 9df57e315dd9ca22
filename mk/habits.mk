# habits.mk: refuses lines of a hand-written Makefile that would have no effect here, or would fail with no cure.
#
# Make cannot be asked about these, so the Makefile's text is read. The functions here take a LINE of it, which has
# lost its spaces and so is one word, unless they show otherwise.
#
# Reads  mk.targets, mk.settings, mk.sources, mk.own-makefiles, mk.default-prefix
# Sets   mk.check-prefix  the one check that must wait for the end of the Makefile

# $(call mk.lines-of,MAKEFILES): without their comments.
mk.text-of  = $(foreach makefile,$1,$(call mk.read-lines,$(makefile)))
mk.lines-of = $(filter-out $(mk.hash)%,$(subst $(mk.hash), $(mk.hash),$(mk.text-of)))
mk.lines   := $(call mk.lines-of,$(firstword $(MAKEFILE_LIST)))

# $(call mk.lines-with,TEXTS): one look at the whole spares most Makefiles a look at each line.
mk.lines-with = $(foreach text,$(call mk.contains,$1,$(mk.lines)), \
  $(foreach line,$(mk.lines),$(if $(findstring $(text),$(line)),$(line))))

mk.before-colon = $(firstword $(subst :, ,$1))

# clean:: ...
mk.two-colons = `$(mk.before-colon)::` cannot stand beside cuda.mk's rule for that goal. \
  Write `$(mk.before-colon):`, which adds to it
$(call mk.forbid,$(filter $(addsuffix ::%,all run test clean install help),$(mk.lines)),mk.two-colons)

ifdef mk.building

# fast.o: NVCCFLAGS += ...
# A named object may stand for a source in any folder, and a pattern for those that it matches. One that could come
# from a source which no target lists is the project's own business.
mk.origins       = $(addprefix $(basename $(basename $(mk.before-colon))),$(mk.suffixes))
mk.anywhere      = $(if $(findstring %,$(mk.before-colon)),,$(foreach name,$(notdir $(mk.origins)),$(name) %/$(name)))
mk.meant-source  = $(firstword $(filter $(mk.origins) $(mk.anywhere),$(mk.sources)))
mk.is-own-object = $(filter-out $(mk.sources),$(wildcard $(subst %,*,$(mk.origins))))
mk.misses-source = $(if $(mk.is-own-object),,$(mk.meant-source))
mk.object-flags  = flags for `$(mk.before-colon)` have no effect on $(mk.meant-source). \
  Give them to the source, above the include, as in: $(mk.meant-source).CPPFLAGS = -DFAST
mk.object-lines := $(call mk.lines-with,.o:CPPFLAGS .o:CFLAGS .o:CXXFLAGS .o:NVCCFLAGS)
$(call mk.forbid,$(call mk.select,mk.misses-source,$(mk.object-lines)),mk.object-flags)

# app.INCLUDES := $(GEN_DIR)
mk.set-by-include := (GEN_DIR) .FILE)
mk.is-immediate    = $(and $(filter $(mk.before-colon),$(mk.settings)),$(findstring :=,$1))
mk.too-early       = $(mk.before-colon) names GEN_DIR or a target's FILE before the include has set it. Write = for :=
$(call mk.forbid,$(call mk.select,mk.is-immediate,$(call mk.lines-with,$(mk.set-by-include))),mk.too-early)

# PREFIX ?= /opt, below the include, where PREFIX has its default already. late.mk asks, when all has been read.
ifdef mk.default-prefix
  mk.below-include = $(subst |, ,$(lastword $(subst cuda.mk|, |,$(subst $(mk.space),|,$(mk.lines))|)))
  mk.later-files   = $(filter-out $(mk.own-makefiles) $(mk.dir)/% %cuda.config.mk %.d mk.late,$(MAKEFILE_LIST))
  mk.later-lines   = $(subst :=,=,$(patsubst export%,%,$(mk.below-include) $(call mk.lines-of,$(mk.later-files))))
  mk.late-defaults = $(filter PREFIX?=%,$(subst ifndefPREFIX PREFIX=,PREFIX?=,$(mk.later-lines)))
  mk.harmless     := PREFIX?= PREFIX?=$(mk.default-prefix)
  mk.late-prefix   = `$1` comes after the include, where it has no effect. Move it above the include
  mk.check-prefix  = $(call mk.forbid,$(filter-out $(mk.harmless),$(mk.late-defaults)),mk.late-prefix)
endif

# app_LDLIBS = ..., as automake has it.
# These take the VARIABLE, which is the project's own business if a Makefile refers to one with that ending.
mk.ending       = $(lastword $(subst _, ,$1))
mk.beginning    = $(1:%_$(mk.ending)=%)
mk.references   = _$(mk.ending)) _$(mk.ending)} _$(mk.ending):
mk.lines-so-far = $(call mk.lines-of,$(mk.own-makefiles))
mk.is-unused    = $(if $(call mk.contains,$(mk.references),$(subst :=,=,$(mk.lines-so-far))),,unused)
mk.is-automakes = $(and $(mk.is-written),$(filter $(mk.beginning),$(mk.targets)),$(mk.is-unused))
mk.underscore   = $1 is not a setting. Write it with a dot: $(mk.beginning).$(mk.ending)
$(call mk.forbid,$(call mk.select,mk.is-automakes,$(filter $(addprefix %_,$(mk.keys)),$(.VARIABLES))),mk.underscore)

endif
