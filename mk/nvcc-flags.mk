# nvcc-flags.mk: nvcc's own flags, and the way through nvcc for the host compiler's.
#
# Reads  the keys NVCCFLAGS, RDC and SMS; NVCCFLAGS, EXTRA_NVCCFLAGS, NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS
# Sets   mk.nvcc-start  how every nvcc command starts
#        mk.nvcc-base   a compile's command, less its architectures and its files
#        mk.gencode-of  those architectures
#        mk.is-rdc      not empty when the device code is relocatable
#
# The functions here take TARGET,SOURCE, unless they show otherwise.

mk.own-nvcc-flags = $(NVCC_PREPEND_FLAGS) $(call mk.gathered,NVCCFLAGS,$1,$2) $(EXTRA_NVCCFLAGS) $(NVCC_APPEND_FLAGS)

# RDC = 1, or the same in nvcc's words. A fatbin, or a file with architectures of its own, is compiled whole.
mk.asks-for-rdc = $(filter 1,$(call mk.narrowest,RDC,$1,$2)) \
  $(filter -dc -rdc=true --relocatable-device-code=true,$(call mk.tie,-rdc,$(mk.own-nvcc-flags)))
mk.is-whole = $(mk.sms.$2)$(filter $1,$(FATBINS))
mk.is-rdc   = $(if $(mk.is-whole),,$(strip $(mk.asks-for-rdc)))

# An OPTIONAL file for 90a is there for what only 90a has, so it gets no plain PTX.
mk.is-specialised = $(and $(filter $2,$(mk.optional-files)),$(filter %a %f,$(lastword $(mk.sms.$2))))
mk.own-sms        = $(or $(mk.sms.$2),$(mk.sms.$1))
mk.gencode-of     = $(strip $(or \
  $(if $(mk.is-specialised),$(foreach sm,$(mk.own-sms),$(call mk.sass,$(sm)))), \
  $(if $(mk.own-sms),$(call mk.gencode,$(mk.own-sms))), \
  $(GENCODE_FLAGS)))

# $(call mk.through-nvcc,FLAGS): nvcc splits -Xcompiler's value at commas, and drops one level of escapes.
mk.escaped      = $(subst ",\",$(subst $(mk.comma),\$(mk.comma),$(subst \,\\,$1)))
mk.through-nvcc = -Xcompiler $(call mk.quote,$(mk.escaped))

# $(call mk.for-generated-code,FLAGS): the host compiler sees what nvcc wrote, which is not pedantic, nor fit for LTO.
mk.for-generated-code = $(call mk.tidy,$1 \
  $(if $(filter -W%pedantic -pedantic%,$1),-Wno-pedantic) \
  $(if $(filter -W%old-style-cast,$1),-Wno-old-style-cast) \
  $(if $(filter -flto%,$1),-fno-lto))

# $(call mk.host-part,FLAGS): a forced include must go to nvcc itself, or the host compiler reads it twice.
mk.forced    = $(filter -include=%,$(call mk.tie,-include,$1))
mk.unforced  = $(if $(mk.forced),$(filter-out -include=%,$(call mk.tie,-include,$1)),$1)
mk.host-part = $(if $(mk.forced),$(mk.forced) )$(call mk.through-nvcc,$(call mk.for-generated-code,$(mk.unforced)))

# An -O among nvcc's flags is for host code, unless it is handed on to ptxas.
mk.not-for-ptxas = $(subst -Xcompiler=, ,$(subst ptxas ,ptxas=,$(mk.own-nvcc-flags)))
mk.nvcc-level    = $(lastword $(filter -O0 -O1 -O2 -O3,$(mk.not-for-ptxas)))
mk.cu-host-flags = $(call mk.host-flags,$1,$2,CXXFLAGS,$(mk.nvcc-level))

# $(call mk.respelled,STD_FLAG): nvcc knows neither GNU's dialects nor the names of drafts.
mk.respelled = $(subst 0x,11,$(subst 1y,14,$(subst 1z,17,$(subst 2a,20,$(subst gnu++,c++,$1)))))

# The last -std= wins, and nvcc must hear it too, but only once.
mk.last-std = $(lastword $(filter -std=% --std=%,$(mk.std-flag) $(mk.cu-host-flags)))
mk.nvcc-std = $(if $(filter -std% --std%,$(mk.own-nvcc-flags)),,$(call mk.respelled,$(mk.last-std)))

mk.nvcc-start = $(NVCC) -ccbin $(HOST_COMPILER) $(mk.nvcc-target) $(if $(mk.debug),-G)
mk.nvcc-base  = $(call mk.tidy,$(mk.nvcc-start) $(mk.nvcc-std) $(if $(mk.is-rdc),-rdc=true) $(mk.own-nvcc-flags)) \
  $(call mk.host-part,$(mk.cu-host-flags))
