# mpi.mk: finds an MPI, and takes the flags out of its wrapper so that the project's own compilers can use them.
#
# Reads  MPI, MPICXX              openmpi or mpich, or the wrapper itself; by default the first on PATH
#        CXX, CC, SCOPE.CXX       one that is itself a wrapper decides which MPI it is
#        MPIEXEC, TARGET_ARCH     another launcher; a cross build's target, which needs a wrapper of its own
# Sets   MPI_CPPFLAGS             for compiling; MPI_LDFLAGS and MPI_LDLIBS, for linking
#        MPI_LINKER               the wrapper, when it keeps its flags to itself and so must do the link
#        MPICXX, MPIEXEC          the wrapper, and the launcher that belongs to it unless one was given
#        MPI_FAMILY, MPI_VERSION  openmpi, mpich or other, and its release
#        MPI_MISSING              the reason, when there is no MPI

ifndef mk.mpi-question
include $(dir $(lastword $(MAKEFILE_LIST)))probe.mk

# A compiler such as CXX=mpicxx brings its own MPI into the build, and a program must have only one.
# A CC that is merely inherited, and has nothing to compile, brings none.
mk.cc-is-idle    := $(if $(filter %.c,$(mk.sources)),,$(filter CC,$(mk.preferences))$(call mk.from-environment,CC))
mk.all-compilers := $(CXX) $(mk.ccbin) $(foreach v,$(filter %.CXX,$(mk.settings)),$($v)) $(if $(mk.cc-is-idle),,$(CC))
mk.is-wrapper     = $(filter mpi%,$(notdir $1))
mk.wrappers-used := $(call mk.select,mk.is-wrapper,$(mk.all-compilers))

mk.mpi-question := $(call mk.choices,MPI MPICXX) $(call mk.tell,TARGET_ARCH mk.wrappers-used)
$(call mk.probe,mpi,$(mk.mpi-question))

# The tests pass over an inherited launcher that belongs to another MPI, so they must know what was given, and how.
mk.mpiexec-inherited := $(call mk.from-environment,MPIEXEC)
mk.mpiexec-given     := $(MPIEXEC)

override MPICXX  := $(mk.mpicxx)
override MPIEXEC := $(or $(MPIEXEC),$(mk.mpiexec))
endif
