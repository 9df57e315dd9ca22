# sources.mk: turns each target's SRCS into a list of files.
#
# Reads  NAME.SRCS        names and globs; by default NAME.cu, NAME.cpp and their like, whichever exist
# Sets   mk.sources.NAME  its files; mk.sources, everybody's; mk.absent, those that do not exist, or not yet
#        mk.needs-cuda    empty when the project can do without a toolkit
#
# The functions here take a TARGET, unless they show otherwise.

mk.suffixes := .cu .cpp .cc .cxx .c

# $(call mk.matches,ENTRY): a glob's files. A plain name stays as it is, since a rule may yet make the file.
mk.is-glob = $(call mk.contains,* ? [,$1)
mk.matches = $(if $(mk.is-glob),$(wildcard $1),$1)

mk.namesakes  = $(wildcard $(addprefix $1,$(mk.suffixes)))
mk.entries    = $(all.SRCS) $(if $(filter undefined,$(origin $1.SRCS)),$(mk.namesakes),$($1.SRCS))
mk.sources-of = $(sort $(patsubst ./%,%,$(foreach entry,$(mk.entries),$(call mk.matches,$(entry)))))
$(call mk.tabulate,mk.sources,mk.sources-of,$(mk.targets))

mk.sources := $(sort $(foreach t,$(mk.targets),$(mk.sources.$t)))
mk.absent  := $(filter-out $(wildcard $(mk.sources)),$(mk.sources))

# These take NVCCFLAGS, and look for `-x cu`, with which nvcc compiles C++ files too.
mk.language-tied   = $(call mk.tie,--x,$(call mk.tie,-x,$1))
mk.says-cuda       = $(filter -x=cu --x=cu,$(mk.language-tied))
mk.marked-as-cuda := $(foreach v,$(filter %.NVCCFLAGS,$(mk.settings)),$(if $(call mk.says-cuda,$($v)),$(basename $v)))

mk.cxx-sources  = $(filter-out %.cu %.c,$(mk.sources.$1))
mk.all-is-cuda  = $(call mk.says-cuda,$(all.NVCCFLAGS) $($1.NVCCFLAGS) $(NVCCFLAGS))
mk.cuda-sources = $(filter %.cu,$(mk.sources.$1)) \
  $(if $(mk.all-is-cuda),$(mk.cxx-sources),$(filter $(mk.marked-as-cuda),$(mk.cxx-sources)))

mk.needs-cuda := $(firstword $(call mk.select,mk.cuda-sources,$(mk.targets)) \
  $(filter $(mk.nvidia-libraries),$(mk.foreign)))
