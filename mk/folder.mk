# folder.mk: takes the build folder for this make, and finds what in it is out of date.
#
# Reads  mk.out, mk.probes
# Sets   mk.changed.OUTPUT  one of its inputs that has changed since it was made
#        mk.make-folder     for a recipe: makes sure of its target's folder

# The top project has opened the probes for all of its SUBDIRS, unless this is a dry run, which leaves no trace.
mk.probes-are-open := $(if $(mk.dry),,$(mk.path))
$(call mk.open,$(if $(mk.probes-are-open),,$(mk.probes)) $(mk.out))

# A rule such as `rebuild: clean all` may have removed the build folder since. $(wildcard) would answer from make's
# cache, where $(realpath) looks.
mk.reclaim     = $(call mk.load,$(call mk.script,open,$(CUDA_MK_OWNER) reclaim $(mk.out)))
mk.mkdir       = $(shell mkdir -p $(@D))
mk.make-folder = $(if $(realpath $(mk.out)/.cuda.mk),,$(mk.reclaim))$(if $(realpath $(@D)),,$(mk.mkdir))
