# gencode.mk: turns a list of architectures into nvcc's -gencode flags.
#
# Reads  SMS            such as "80 90", "8.6", "native", "all" or "all-major"; by default the GPUs present
#        SCOPE.SMS      a target's or a file's own list
# Sets   SMS            the same list as plain numbers, sorted; mk.sms.SCOPE, likewise
#        GENCODE_FLAGS  machine code for each, and PTX of the highest for later GPUs; kept if the list came from it

ifndef mk.gencode
include $(dir $(lastword $(MAKEFILE_LIST)))toolkit.mk

# $(call mk.sass,SM) and $(call mk.ptx,SM): the flag for its machine code, and for its PTX.
mk.sass = -gencode=arch=compute_$1,code=sm_$1
mk.ptx  = -gencode=arch=compute_$1,code=compute_$1

# $(call mk.plain,SM): 90 for 90a. PTX with such a suffix runs on no later generation.
mk.plain = $(patsubst %f,%,$(1:a=))

# $(call mk.gencode,SMS): the flags for a list that is sorted by number.
mk.gencode = $(foreach sm,$1,$(call mk.sass,$(sm))) $(call mk.ptx,$(call mk.plain,$(lastword $1)))

$(call mk.settle,SMS,$(mk.sms))
ifneq ($(mk.sms-origin),GENCODE_FLAGS)
  $(call mk.settle,GENCODE_FLAGS,$(call mk.gencode,$(SMS)))
endif

# These take a SCOPE.
mk.has-own-sms      = $($1.SMS)
mk.is-optional-file = $(and $(filter $1,$(mk.sources)),$(call mk.is-on,$1.OPTIONAL))
mk.scope-question   = scope=$1 list=$(call mk.quote,$($1.SMS)) optional=$(mk.is-optional-file) \
  $(call mk.tell,SMS CUDA_VERSION mk.known-sms)

$(foreach scope,$(call mk.select,mk.has-own-sms,$(mk.sms-scopes)), \
  $(call mk.probe,scope-sms,$(call mk.scope-question,$(scope))))
endif
