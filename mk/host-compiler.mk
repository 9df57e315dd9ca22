# host-compiler.mk: one family of compilers for the host code of .cu, .cpp and .c files, and for the link.
#
# Reads  HOST_COMPILER, NVCC_CCBIN, CUDAHOSTCXX, CXX, CC, TARGET_ARCH, ONEAPI_ROOT
# Sets   HOST_COMPILER     the value for nvcc's -ccbin: the first of those, or of the installed ones, that nvcc accepts
#        CXX, CC           the same compiler and its C driver, unless they were chosen apart
#        HOST_STD          c++17, or the newest standard that an old toolchain has
#        HOST_LDFLAGS      what a compiler that is not the system's needs to link, such as an rpath to its libraries
#        INTEL_CXX         Intel's compiler, if one is installed
#        mk.wants-toolkit  not empty when toolkit.mk was read

ifndef mk.compilers-question
include $(dir $(lastword $(MAKEFILE_LIST)))probe.mk

# The toolkit has the first say. A project with no .cu needs none, unless the doctor is to speak for its SUBDIRS.
mk.doctor-for-subdirs := $(and $(mk.subdirs),$(filter doctor,$(MAKECMDGOALS)))
mk.wants-toolkit      := $(if $(mk.managed),$(mk.needs-cuda)$(mk.doctor-for-subdirs),yes)
ifdef mk.wants-toolkit
  include $(mk.dir)/toolkit.mk
endif

mk.compilers-question := \
  $(call mk.choices,HOST_COMPILER CXX CC) \
  $(call mk.tell,TARGET_ARCH ONEAPI_ROOT) \
  $(call mk.assign,ccbin,$(mk.ccbin)) $(call mk.tell,mk.ccbin-origin mk.cxx-refused mk.cuda-std)
$(call mk.probe,host-compiler,$(mk.compilers-question))

$(call mk.settle,HOST_COMPILER,$(mk.host-compiler))
$(call mk.settle,CXX,$(mk.cxx))
$(call mk.settle,CC,$(mk.cc))
HOST_STD     := $(mk.std)
HOST_LDFLAGS := $(mk.cxx-rpath)
INTEL_CXX    ?= $(mk.intel-cxx)
endif
