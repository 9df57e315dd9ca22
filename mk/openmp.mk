# openmp.mk: proves that the C++ compiler has OpenMP, with its own runtime: libgomp for g++, libomp for clang++.
#
# Reads  CXX, TARGET_ARCH, and nvcc's host compiler if toolkit.mk has chosen one
# Sets   OPENMP_FLAGS      for compiling and linking with CXX
#        OPENMP_NVCCFLAGS  the same for nvcc
#        OPENMP_LDFLAGS    for the link: the flag, and an rpath when the runtime is not the system's
#        OPENMP_MISSING    the reason, when there is no OpenMP

ifndef mk.openmp-question
include $(dir $(lastword $(MAKEFILE_LIST)))probe.mk

mk.openmp-question := $(call mk.tell,CXX TARGET_ARCH mk.cxx-id) $(call mk.assign,ccbin,$(mk.ccbin))
$(call mk.probe,openmp,$(mk.openmp-question))

OPENMP_NVCCFLAGS := $(addprefix -Xcompiler=,$(OPENMP_FLAGS))
endif
