# flag-choices.mk: finds a host compiler or architectures among nvcc's flags, and makes them the whole build's choice.
#
# Reads  all.NVCCFLAGS, NVCCFLAGS, EXTRA_NVCCFLAGS, NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS
# Sets   the same, without the options that became choices
#        HOST_COMPILER, GENCODE_FLAGS  from options that were not merely inherited
#        mk.flags-ccbin                the last -ccbin, inherited or not; mk.ccbin-holder, the variable that had it
#        mk.allow-unsupported          nvcc's option of that name, if it was given

# A hand-written Makefile's own variables are left alone. Only the two that nvcc reads by itself count there.
mk.our-nvcc-variables   := $(if $(mk.managed),all.NVCCFLAGS NVCCFLAGS EXTRA_NVCCFLAGS)
mk.bound-nvcc-variables := $(call mk.reject,mk.from-environment,$(mk.our-nvcc-variables))
mk.nvcc-variables       := $(mk.our-nvcc-variables) NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS

# $(call mk.tied,FLAGS): `-arch sm_80` becomes the one word `-arch=sm_80`, and so for each option that matters here.
mk.tied       = $(call mk.tie,-ccbin,$(subst --compiler-bindir,-ccbin,$(mk.archs-tied)))
mk.archs-tied = $(call mk.tie,-gencode,$(call mk.tie,-arch,$(call mk.tie,-code,$1)))

# $(call mk.options-in,PATTERNS,VARIABLES): the options in them that match.
mk.options-in = $(filter $1,$(call mk.tied,$(foreach v,$2,$($v))))

# $(call mk.take-out,PATTERNS,VARIABLES): removes those options. SUBDIRS must still get them if the variable is
# exported, so their command starts with a plain `VARIABLE=...;`, which the shell passes on in just that case.
mk.take-out = $(foreach v,$2,$(if $(call mk.options-in,$1,$v),$(eval $(call mk.take-out-of,$1,$v))))
define mk.take-out-of
mk.inherited := $(if $(filter-out all.%,$2),$$(call mk.assign,$2,$$($2));) $$(mk.inherited)
override $2 := $$(filter-out $1,$$(call mk.tied,$$($2)))
endef

# $(call mk.ccbin-in,VARIABLES): the last host compiler that they name.
mk.ccbin-in = $(lastword $(patsubst -ccbin=%,%,$(call mk.options-in,-ccbin=%,$1)))

# One host compiler serves the whole build.
mk.scoped-nvcc-variables := $(filter-out all.%,$(filter %.NVCCFLAGS,$(mk.settings)))
mk.scoped-ccbin           = $1 cannot have a -ccbin, since one compiler serves the whole build. Set HOST_COMPILER
$(call mk.forbid,$(call mk.select,mk.ccbin-in,$(mk.scoped-nvcc-variables)),mk.scoped-ccbin)

# A -ccbin that was typed or written binds. An inherited one, such as conda's, is only a preference for the probe.
mk.bound-ccbin  := $(call mk.ccbin-in,$(mk.bound-nvcc-variables))
mk.ccbin-holder := $(lastword $(call mk.select,mk.ccbin-in,$(mk.nvcc-variables)))
mk.flags-ccbin  := $(call mk.ccbin-in,$(mk.ccbin-holder))
ifdef mk.bound-ccbin
  HOST_COMPILER := $(mk.bound-ccbin)
endif
$(call mk.take-out,-ccbin=%,$(mk.nvcc-variables))

# Architectures among the flags replace the default list. They add to one that somebody chose.
mk.arch-patterns := -arch=% -code=% -gencode=%
mk.arch-options  := $(call mk.options-in,$(mk.arch-patterns),$(mk.bound-nvcc-variables))
ifdef mk.arch-options
  ifeq ($(strip $(SMS) $(GENCODE_FLAGS)),)
    GENCODE_FLAGS := $(mk.arch-options)
    $(call mk.take-out,$(mk.arch-patterns),$(mk.bound-nvcc-variables))
  endif
endif

mk.allow-unsupported := $(findstring -allow-unsupported-compiler,$(foreach v,NVCCFLAGS $(mk.nvcc-variables),$($v)))
