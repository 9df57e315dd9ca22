# products.mk: what building a target by name means: its file and a ./NAME link, or the reason why it is skipped.
#
# Reads  mk.built, mk.skipped, mk.skip.NAME
# Rules  mk.build.NAME; mk.prune, which removes the products of earlier builds

$(foreach t,$(mk.built),$(eval mk.build.$t: mk.in-context.$t $($t.FILE)))

# $(call mk.has-shortcut,PROGRAM): ./NAME leads to the latest build, so where it points is compared, not times.
# A folder of that name stays.
mk.has-shortcut = $(call mk.same,$(realpath $1),$(realpath $($1.FILE)))$(wildcard $1/.)
ifeq ($(BUILD_DIR),build)
  $(addprefix mk.build.,$(filter $(PROGRAMS),$(mk.built))): mk.build.%:
	@$(if $(mk.dry)$(call mk.has-shortcut,$*),,bash $(mk.sh)/shortcut.sh $* $($*.FILE))
endif

# SUBDIRS have had `all` already when they get another goal, and need not say again what they skip.
mk.is-later-visit := $(and $(mk.path),$(filter run test install,$(MAKECMDGOALS)))
mk.asked-for      := $(filter $(mk.named),$(MAKECMDGOALS))

# $(call mk.skipped-rules,TARGET): a note for `all`, and an error for whoever asks for it.
define mk.skipped-rules
mk.build.$1: $(if $(filter $1,$(mk.asked-for)),$($1.FILE))
	$(if $(mk.is-later-visit),,$$(info $$(mk.space) SKIP  $(if $(mk.path),$(mk.path): )$1: $$(mk.skip.$1)))
$($1.FILE): mk.force
	$$(call mk.fail,$1 cannot be built: $$(mk.skip.$1))
endef
$(foreach t,$(mk.skipped),$(eval $(call mk.skipped-rules,$t)))

# $(call mk.is-ours,FILE): this Makefile made it.
mk.is-ours = $(call mk.same,$(mk.author),$(call mk.read,$(call mk.beside,$1,author)))

# What is no longer declared, or no longer built, must not linger.
mk.strays    := $(filter-out $(call mk.files-of,$(mk.built)),$(wildcard $(mk.out)/bin/* $(mk.out)/lib/*))
mk.leftovers := $(call mk.select,mk.is-ours,$(mk.strays))
ifdef mk.leftovers
  .PHONY: mk.prune
  all: mk.prune
  mk.prune: ; @bash $(mk.sh)/prune.sh $(mk.leftovers)
endif
