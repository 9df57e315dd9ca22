# toolkit.mk: finds a CUDA toolkit that can build the architectures asked for with a host compiler that is here.
#
# Reads  CUDA_PATH, NVCC, CUDA_HOME, PATH   where to look first
#        CUDA_SEARCH_PATH                   folders to try after those, in place of the usual ones
#        SMS, GENCODE_FLAGS, TARGET_ARCH    what it must build for; also each scope's SMS and STD
#        HOST_COMPILER, CXX                 what it must work with; also NVCC_CCBIN and CUDAHOSTCXX
# Sets   NVCC, CUDA_PATH, CUDA_VERSION      the compiler, its toolkit's folder, and a version such as 13.0
#        CUDA_CPPFLAGS                      what a host compiler needs for the toolkit's headers
#        CUDA_LDFLAGS, CUDA_LDLIBS          and to link: the library folder, and the static runtime
#        CUDA_NVCCFLAGS                     what nvcc needs: that host compiler, and a cross build's target
#        mk.sms-scopes                      the targets and files that have an SMS of their own

ifndef mk.toolkit-question
include $(dir $(lastword $(MAKEFILE_LIST)))probe.mk

# The project's all.SMS is a default, which outranks only the environment.
mk.bound-sms := $(if $(call mk.from-environment,SMS),,$(strip $(SMS)))
ifneq ($(strip $(all.SMS)),)
  ifndef mk.bound-sms
    override SMS := $(all.SMS)
  endif
endif

include $(mk.dir)/flag-choices.mk

# The architectures of single targets and files. One that is OPTIONAL has no say in the choice of a toolkit.
mk.sms-scopes := $(basename $(filter-out all.SMS,$(filter %.SMS,$(mk.settings))))
mk.scoped-sms := $(strip $(foreach scope,$(mk.sms-scopes),$(if $($(scope).OPTIONAL),,$($(scope).SMS))))

# $(call mk.standards-of,TARGET): the STD of each of its .cu files. nvcc knows no gnu++.
mk.standards-of = $(subst gnu++,c++,$(foreach file,$(filter %.cu,$(mk.sources.$1)),$(call mk.narrowest,STD,$1,$(file))))
ifneq ($(filter %.STD,$(mk.settings)),)
  mk.standards := $(sort $(foreach t,$(mk.targets),$(call mk.standards-of,$t)))
endif

# Asking the driver for the GPUs is slow. With these in the question, only a boot or other devices make it ask again.
mk.boot        := $(call mk.read,/proc/sys/kernel/random/boot_id)
mk.gpu-devices := $(notdir $(sort $(wildcard /dev/nvidia[0-9]* /proc/driver/nvidia/gpus/*)))

# sh/probe/toolchain.sh says what each part means.
mk.toolkit-question := \
  $(call mk.choices,CUDA_PATH NVCC HOST_COMPILER CXX SMS GENCODE_FLAGS) \
  $(call mk.tell,CUDA_HOME CUDA_SEARCH_PATH CONDA_PREFIX VIRTUAL_ENV NVCC_CCBIN CUDAHOSTCXX TARGET_ARCH CPATH) \
  $(call mk.tell,mk.flags-ccbin mk.ccbin-holder mk.allow-unsupported) \
  $(call mk.tell,mk.scoped-sms mk.standards) \
  $(call mk.tell,mk.boot mk.gpu-devices)
$(call mk.probe,toolchain,$(mk.toolkit-question))

$(call mk.settle,NVCC,$(mk.nvcc))
$(call mk.settle,CUDA_PATH,$(mk.cuda-path))
CUDA_VERSION   := $(mk.cuda-version)
CUDA_NVCCFLAGS := $(mk.cuda-nvccflags)
CUDA_CPPFLAGS  := $(mk.cuda-includes)
CUDA_LDFLAGS   := $(strip $(mk.cuda-search) $(mk.cuda-rpath))
CUDA_LDLIBS    := -lcudart_static -ldl -lrt -lpthread

# For sh/advise.sh, which tries the pair again when a compile fails inside the system's headers.
export CUDA_MK_TRIAL := probes=$(mk.probes) $(mk.trial)
endif
