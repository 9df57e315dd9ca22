# options.mk: reads what the person asked for: in the environment, in cuda.config.mk and on the command line.
#
# Reads  the variables in mk.controls
# Sets   mk.preferences    the choices that the environment made; mk.inherited, the same as assignments for a sub-make
#        mk.amended        the choices and flags that the project's Makefile has set
#        mk.configured     the choices that cuda.config.mk made
#        mk.typed          the variables on the command line; mk.as-typed.NAME, the text of each
#        mk.out, GEN_DIR   this build's folder, and a place in it for the project's generated files
#        mk.probes         where answers about the toolchain are kept: in the top project's build folder
#        PREFIX            /usr/local, unless it is given
#        mk.debug          not empty with dbg=1

mk.controls := $(mk.path-variables) $(mk.tool-variables) $(mk.flag-variables) CUDA_SEARCH_PATH \
  SMS GENCODE_FLAGS MPI TARGET_ARCH DEPGEN dbg V ARGS NP ONLY MPIEXEC_FLAGS REQUIRE_GPU

# Later fragments overwrite these with what they chose.
mk.choosable := CUDA_PATH NVCC HOST_COMPILER CXX CC SMS GENCODE_FLAGS MPICXX

# Of a VARIABLE.
mk.raw-value    = $(value $1)
mk.state-of     = $(origin $1) $(value $1)
mk.is-as-before = $(call mk.same,$(mk.state-of),$(mk.before-config.$1))
mk.has-tilde    = $(filter ~/%,$(firstword $($1)))

# The same. A Makefile that has included cuda.config.mk itself leaves no change to see, so the file's text counts too.
mk.is-configured = $(if $(mk.is-as-before),$(and $(mk.is-written),$(filter $1=%,$(mk.config-lines))),changed)

# The environment. SUBDIRS choose for themselves, and so need its preferences as they are now.
$(call mk.ignore-environment,MPI TARGET_ARCH EXEC BUILD_DIR V ARGS NP HOSTFILE ONLY)
mk.preferences := $(call mk.select,mk.from-environment,$(mk.choosable))
mk.inherited   := $(foreach v,$(mk.preferences),$(call mk.assign,$v,$(value $v)))

# The project's Makefile.
mk.amended       := $(call mk.select,mk.is-written,$(mk.choosable) $(mk.flag-variables))
mk.own-makefiles := $(filter-out $(mk.dir)/% %cuda.config.mk,$(MAKEFILE_LIST))

# $(call mk.read-config,FOLDER): the file's paths start at mk.config-folder, and it ends a BUILD_DIR with mk.below,
# which gives each project a part of its own.
define mk.read-config
mk.config-folder := $1
mk.below         := $$(subst $$(mk.space),-,$$(subst $$(abspath $1),,$$(CURDIR)))
mk.config-lines  += $$(call mk.read-lines,$1/cuda.config.mk)
include $1/cuda.config.mk
endef

# cuda.config.mk: beside mk/, in the top project, and here.
mk.config-lines :=
$(call mk.tabulate,mk.before-config,mk.state-of,$(mk.choosable))
$(foreach folder,$(patsubst %/,%,$(dir $(mk.dir))) $(mk.top) ., \
  $(if $(wildcard $(folder)/cuda.config.mk),$(eval $(call mk.read-config,$(folder)))))
mk.configured := $(call mk.select,mk.is-configured,$(mk.choosable))

# The command line, whose paths start at the top project.
mk.typed := $(call mk.select,mk.is-typed,$(mk.controls))
$(call mk.tabulate,mk.as-typed,mk.raw-value,$(mk.typed))
ifdef mk.path
  $(foreach v,$(mk.typed),$(eval override $v := $$(call mk.value-from,$(mk.top),$$($v),$v)))
  ifdef mk.as-typed.BUILD_DIR
    override BUILD_DIR := $(BUILD_DIR)/$(call mk.inside,$(mk.path))
  endif
endif

# Not every shell expands the tilde in NAME=~/folder.
$(foreach v,$(call mk.select,mk.has-tilde,$(mk.path-variables) $(mk.tool-variables)), \
  $(eval override $v := $$(patsubst ~/%,$$(HOME)/%,$$($v))))

# The project's settings and rules may name PREFIX too, so it gets its default now.
ifeq ($(strip $(PREFIX)),)
  mk.default-prefix := /usr/local
  $(eval $(if $(filter PREFIX,$(mk.typed)),override) PREFIX := $(mk.default-prefix))
endif

# Make drops a leading ./ from the names of targets, so it goes here too.
override BUILD_DIR := $(or $(patsubst %/,%,$(patsubst ./%,%,$(strip $(BUILD_DIR)))),build)
mk.debug  := $(filter 1,$(dbg))
mk.out    := $(patsubst ./%,%,$(BUILD_DIR)/$(if $(mk.debug),debug,release))
mk.probes := $(if $(mk.path),$(call mk.rebase,$(CUDA_MK_PROBES)),$(BUILD_DIR)/probes)
GEN_DIR   := $(mk.out)/gen

ifneq ($(word 2,$(BUILD_DIR))$(call mk.is-awkward,$(BUILD_DIR)),)
  $(call mk.fail,make cannot name files in BUILD_DIR=$(BUILD_DIR). Choose a path without spaces or punctuation)
endif

# $(call mk.one-of,VARIABLE,VALUES): stops make if it has another value, unless that is merely inherited.
mk.one-of = $(if $(mk.from-environment),,$(if $(filter-out $2,$($1)), \
  $(call mk.fail,$1=$($1) has no meaning. Its values are: $2)))
$(call mk.one-of,dbg,0 1)
$(call mk.one-of,V,0 1 2)
$(call mk.one-of,DEPGEN,auto separate)
