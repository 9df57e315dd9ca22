# stages.mk: the goals FILE.d, FILE.ii, FILE.ptx, FILE.cubin and FILE.sass, which stop a source's compile at one stage.
#
# The functions here take a SOURCE, unless they show otherwise. explain.mk uses them too.

# The first target that compiles it, and the one of SUBDIRS that it is in.
mk.owner-of  = $(firstword $(foreach t,$(mk.built),$(if $(filter $1,$(mk.sources.$t)),$t)))
mk.subdir-of = $(firstword $(foreach folder,$(mk.subdirs),$(if $(filter $(folder)/%,$1),$(folder))))

# What its compile waits for.
mk.inputs-of = $(if $(mk.problem),mk.report-problem,$(if $(mk.owner-of),$1 $(call mk.deps-of,$(mk.owner-of),$1)))

# cu, c or cpp. The suffix alone does not tell, since `-x cu` gives a .cpp file to nvcc.
mk.is-for-nvcc = $(filter $1,$(call mk.cuda-sources,$(mk.owner-of)))
mk.kind-of     = $(if $(mk.is-for-nvcc),cu,$(if $(filter %.c,$1),c,cpp))

mk.not-compiled = this build does not compile `$1`. $(call mk.suggest,$1,$(filter-out $1,$(mk.sources))) Name another

# How the build compiles it, as shell assignments. mk.prepare sets mk.compiler and mk.archs for the lines after it.
mk.compile-facts = \
  $(if $(mk.owner-of),,$(call mk.fail,$(mk.not-compiled))) \
  $(call mk.prepare,$(mk.owner-of),$1,$(mk.kind-of)) \
  source=$1 kind=$(mk.kind-of) project=$(mk.path) $(call mk.assign,compiler,$(mk.compiler)) \
  $(if $(mk.is-for-nvcc),$(mk.device-facts))
mk.device-facts = $(call mk.assign,gencode,$(mk.archs)) $(call mk.assign,virtual,$(call mk.virtual,$(mk.archs)))

# Its stages go here, each with its own suffix added.
mk.stem-of = $(mk.out)/stages/$(mk.inside)

mk.depend-alone = $(if $(mk.is-for-nvcc),$(call mk.depend-before,$(mk.stem-of),$1,$(mk.compiler),$(mk.archs)))
mk.stage-facts  = $(mk.compile-facts) $(call mk.assign,depend,$(mk.depend-alone)) $(call mk.tell,CUDA_PATH SMS V)

# $(call mk.stage-rule,GOAL,SOURCE): the goal gets no recipe, so that a rule of the project's own for it still runs.
define mk.stage-rule
.PHONY: mk.stage/$1
$1: mk.stage/$1
mk.stage/$1: $(call mk.inputs-of,$2)
	@bash $(mk.sh)/inspect/stage.sh $(call mk.stem-of,$2)$(suffix $1) $$(call mk.quote,$$(call mk.stage-facts,$2))
endef

# $(call mk.stage-rule-below,GOAL,FOLDER): for a source in one of SUBDIRS.
define mk.stage-rule-below
$1: mk.force
	+@$$(call mk.descend,$2) $(1:$2/%=%)
endef

# $(call mk.source-named,STEM): app.cu for `app.cu`, and for `app` too.
mk.source-named = $(firstword $(foreach name,$1 $(addprefix $1,$(mk.suffixes)),$(filter $(name),$(mk.sources))))

# Rules are made only for what was typed. A pattern rule would claim the project's own .d files too.
mk.stage-goals := $(filter %.d %.ii %.ptx %.cubin %.sass,$(MAKECMDGOALS))
$(foreach goal,$(mk.stage-goals), \
  $(foreach file,$(call mk.source-named,$(basename $(goal))),$(eval $(call mk.stage-rule,$(goal),$(file)))) \
  $(foreach folder,$(call mk.subdir-of,$(goal)),$(eval $(call mk.stage-rule-below,$(goal),$(folder)))))
