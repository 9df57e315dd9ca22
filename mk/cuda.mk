# cuda.mk: builds CUDA, MPI and OpenMP programs with GNU Make. Declare, then include:
#
#     PROGRAMS = saxpy
#     include mk/cuda.mk
#
# `make help` lists what you can type. The version and the licence are beside this file.
#
# To read on from here:
#   - Each fragment below reads only what stands before it. Names that start with `mk.` are private.
#   - `:=` makes a fact, and `=` a function. A fact about each target is a table, as in mk.sources.NAME.
#   - A function that is named without `call` is given its caller's arguments: there $(mk.f) is $(call mk.f,$1,$2).

# The recipes here start with a tab, whatever the project's do.
mk.recipe-prefix := $(.RECIPEPREFIX)
.RECIPEPREFIX :=

include $(dir $(lastword $(MAKEFILE_LIST)))base.mk

# Some fragments also serve a hand-written Makefile, and behave otherwise there.
mk.managed := yes

# What was typed, and what was declared.
include $(mk.dir)/paths.mk
include $(mk.dir)/options.mk
include $(mk.dir)/targets.mk
include $(mk.dir)/sources.mk
include $(mk.dir)/habits.mk
ifdef mk.building
  include $(mk.dir)/check-settings.mk
  include $(mk.dir)/check-sources.mk
endif

# The goals that every project has.
include $(mk.dir)/built-ins.mk
include $(mk.dir)/subdirs.mk
include $(mk.dir)/goals.mk
include $(mk.dir)/clean.mk
include $(mk.dir)/config.mk

# What the last build left, and what is installed. `make help` and `make clean` do not ask.
ifdef mk.building
  include $(mk.dir)/folder.mk
  include $(if $(mk.targets)$(TESTS)$(filter doctor,$(MAKECMDGOALS)),$(mk.dir)/host-compiler.mk)
  include $(if $(mk.wants-toolkit),$(mk.dir)/gencode.mk)
  include $(if $(mk.needs-mpi),$(mk.dir)/mpi.mk)
  include $(if $(mk.needs-openmp),$(mk.dir)/openmp.mk)
  include $(mk.dir)/libraries.mk
  include $(mk.dir)/uses.mk
endif

# The stages. With a problem in the toolchain, whatever needs them stops with that one message.
ifdef mk.problem
  $(mk.products) $(addprefix mk.build.,$(mk.targets)) mk.toolchain: mk.report-problem
else ifdef mk.building
  include $(mk.dir)/step.mk
  include $(mk.dir)/flags.mk
  include $(mk.dir)/nvcc-flags.mk
  include $(mk.dir)/depend.mk
  include $(mk.dir)/compile.mk
  include $(mk.dir)/device-link.mk
  include $(mk.dir)/link.mk
  include $(mk.dir)/products.mk
endif

# What to do with the results.
ifdef mk.building
  include $(mk.dir)/test.mk
  include $(mk.dir)/install.mk
  include $(mk.dir)/editors.mk
  include $(mk.dir)/stages.mk
  include $(mk.dir)/explain.mk
  include $(mk.dir)/inspect.mk
  include $(mk.dir)/doctor.mk
endif

# What the rest of the Makefile may no longer change.
include $(mk.dir)/late.mk

.RECIPEPREFIX := $(mk.recipe-prefix)
