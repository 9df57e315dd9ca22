# options.mk: reads what the person asked for: on the command line, in cuda.config.mk and in the environment.
#
# Sets  mk.out, GEN_DIR  this build's folder, and a place in it for the project's generated files
#       mk.probes        where answers about the toolchain are kept: in the top project's build folder

mk.controls := $(mk.path-variables) $(mk.tool-variables) $(mk.flag-variables) CUDA_SEARCH_PATH \
  SMS GENCODE_FLAGS MPI TARGET_ARCH DEPGEN dbg V ARGS NP ONLY MPIEXEC_FLAGS REQUIRE_GPU

# The environment. Later fragments overwrite its preferences with what they chose, and SUBDIRS need the originals.
$(call mk.ignore-environment,MPI TARGET_ARCH EXEC BUILD_DIR V ARGS NP HOSTFILE ONLY)
mk.choosable   := CUDA_PATH NVCC HOST_COMPILER CXX CC SMS GENCODE_FLAGS MPICXX
mk.preferences := $(call mk.select,mk.from-environment,$(mk.choosable))
mk.inherited   := $(foreach v,$(mk.preferences),$v=$(call mk.quote,$(value $v)))

# cuda.config.mk. Its paths start at mk.config-folder, and mk.below gives each project its own part of a BUILD_DIR.
define mk.configure
mk.config-folder := $1
mk.below         := $$(subst $$(mk.space),-,$$(subst $$(abspath $1),,$$(CURDIR)))
include $1/cuda.config.mk
endef
mk.config-folders := $(patsubst %/,%,$(dir $(mk.dir))) $(mk.top) .
mk.state-of        = $(origin $1) $(value $1)
mk.is-as-before    = $(call mk.same,$(mk.state-of),$(mk.before-config.$1))
$(call mk.tabulate,mk.before-config,mk.state-of,$(mk.choosable))
$(foreach folder,$(mk.config-folders),$(if $(wildcard $(folder)/cuda.config.mk),$(eval $(call mk.configure,$(folder)))))
mk.configured := $(call mk.reject,mk.is-as-before,$(mk.choosable))

# The command line, whose paths start at the top project.
mk.is-typed  = $(filter command,$(origin $1))
mk.raw-value = $(value $1)
mk.typed    := $(call mk.select,mk.is-typed,$(mk.controls))
$(call mk.tabulate,mk.as-typed,mk.raw-value,$(mk.typed))
ifdef mk.path
  $(foreach v,$(mk.typed),$(eval override $v := $$(call mk.value-from,$(mk.top),$$($v),$v)))
  ifdef mk.as-typed.BUILD_DIR
    override BUILD_DIR := $(BUILD_DIR)/$(call mk.inside,$(mk.path))
  endif
endif

# Not every shell expands the tilde in NAME=~/folder.
mk.has-tilde = $(filter ~/%,$(firstword $($1)))
$(foreach v,$(call mk.select,mk.has-tilde,$(mk.path-variables) $(mk.tool-variables)), \
  $(eval override $v := $$(patsubst ~/%,$$(HOME)/%,$$($v))))

# Make drops a leading ./ from the names of targets, so it goes here too.
override BUILD_DIR := $(or $(patsubst %/,%,$(patsubst ./%,%,$(strip $(BUILD_DIR)))),build)
mk.debug  := $(filter 1,$(dbg))
mk.out    := $(patsubst ./%,%,$(BUILD_DIR)/$(if $(mk.debug),debug,release))
mk.marker := $(mk.out)/.cuda.mk
mk.probes := $(if $(mk.path),$(call mk.rebase,$(CUDA_MK_PROBES)),$(BUILD_DIR)/probes)
GEN_DIR   := $(mk.out)/gen

ifneq ($(word 2,$(BUILD_DIR))$(call mk.is-awkward,$(BUILD_DIR)),)
  $(call mk.fail,make cannot name files in BUILD_DIR=$(BUILD_DIR). Choose a path without spaces or punctuation)
endif

# $(call mk.one-of,VARIABLE,VALUES)
mk.one-of = $(if $(and $(filter-out $2,$($1)),$(call mk.reject,mk.from-environment,$1)), \
  $(call mk.fail,$1=$($1) has no meaning. Its values are: $2))
$(call mk.one-of,dbg,0 1)
$(call mk.one-of,V,0 1 2)
$(call mk.one-of,DEPGEN,auto separate)

# Make's built-in rules pass TARGET_ARCH to the compiler, which takes `aarch64` for a file.
ifdef TARGET_ARCH
  $(foreach v,COMPILE.c COMPILE.cc LINK.c LINK.cc LINK.o,$(eval $v = $(subst $$(TARGET_ARCH),,$(value $v))))
endif
