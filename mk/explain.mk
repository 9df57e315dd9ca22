# explain.mk: `make explain` follows one source through the stages, as far as the first link that takes it in.
#
# Reads  FILE  the source, from the command line only; by default the first .cu

.PHONY: explain mk.explain
explain: mk.explain

# The source. A project that has none leaves the choice to the first of its SUBDIRS.
mk.typed-file   := $(if $(call mk.is-typed,FILE),$(subst $(CURDIR)/,,$(strip $(FILE))))
mk.first-cu     := $(firstword $(foreach t,$(mk.built),$(filter %.cu,$(mk.sources.$t))))
mk.default-file := $(firstword $(mk.first-cu) $(mk.sources) $(addsuffix /,$(mk.subdirs)))
mk.explained    := $(patsubst ./%,%,$(or $(mk.typed-file),$(mk.default-file)))
mk.explained-in := $(call mk.subdir-of,$(mk.explained))

# $(call mk.command-fact,NAME,OUTPUT): the command that makes OUTPUT, as a shell assignment.
mk.command-fact = $(call mk.assign,$1,$(mk.command.$2))

# These take TARGET,SOURCE, and give the commands of one stage.
mk.object-facts  = object=$(mk.compiled-to) $(call mk.command-fact,compile,$(mk.compiled-to))
mk.archive-facts = $(if $(filter $1,$(STATIC_LIBS)),$(call mk.command-fact,archive,$($1.FILE)))
mk.linked-into   = $(firstword $(foreach t,$(mk.linked),$(if $(filter $1,$t $(mk.statics.$t)),$t)))
mk.link-facts    = $(foreach t,$(mk.linked-into), \
  $(call mk.command-fact,device_link,$(mk.device-object.$t)) $(call mk.command-fact,link,$($t.FILE)))
mk.command-facts = $(mk.object-facts) $(mk.archive-facts) $(mk.link-facts)

# $(call mk.explain-facts,SOURCE): all that the script reads.
mk.explain-facts = $(mk.compile-facts) $(call mk.command-facts,$(mk.owner-of),$1)

mk.explain: $(call mk.inputs-of,$(mk.explained))
ifdef mk.explained-in
	+@$(call mk.descend,$(mk.explained-in)) explain FILE=$(mk.explained:$(mk.explained-in)/%=%)
else
	@bash $(mk.sh)/inspect/explain.sh $(mk.out)/explain $(call mk.quote,$(call mk.explain-facts,$(mk.explained)))
endif
