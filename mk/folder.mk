# folder.mk: takes the build folder for this make, and finds what in it is out of date.
#
# Reads  mk.out, mk.probes; in a recipe, mk.launcher-releases from test.mk
# Sets   mk.changed.OUTPUT  one of its inputs that has changed since it was made
#        mk.make-folder     for a recipe: makes sure of its target's folder
# Rules  mk.release         lets other makes use the folder

# The top project has opened the probes for all of its SUBDIRS, unless this is a dry run, which leaves no trace.
# Or another make may have cleaned them away, during `make run`.
mk.probes-are-open := $(if $(mk.dry),,$(and $(mk.path),$(realpath $(mk.probes)/.cuda.mk)))
$(call mk.open,$(if $(mk.probes-are-open),,$(mk.probes)) $(mk.out))

# A rule such as `rebuild: clean all` may have removed the build folder since. $(wildcard) would answer from make's
# cache, where $(realpath) looks.
mk.reclaim     = $(call mk.load,$(call mk.script,open,$(CUDA_MK_OWNER) reclaim $(mk.out)))
mk.mkdir       = $(shell mkdir -p $(@D))
mk.make-folder = $(if $(realpath $(mk.out)/.cuda.mk),,$(mk.reclaim))$(if $(realpath $(@D)),,$(mk.mkdir))

# `make run` has built everything when its program starts, and that may run for hours, so it lets go of the folders.
# Other goals may have work left, and so may a make that has this one in a recipe.
mk.is-typed-make := $(filter $(mk.pid),$(CUDA_MK_OWNER))
mk.only-runs     := $(if $(filter-out clean all run,$(MAKECMDGOALS)),,$(or $(mk.is-typed-make),$(mk.path)))

.PHONY: mk.release
mk.run: | $(if $(mk.only-runs),mk.release)
mk.release: ; @: $(if $(mk.launcher-releases),,>$(mk.out)/lock)
$(call mk.hand-down,mk.release,-s --eval=.PHONY:mk.release) # A hand-written Makefile has no such goal.
mk.release $(call mk.visits,mk.release): | $(if $(mk.only-runs),all)
