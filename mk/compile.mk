# compile.mk: stage 2, one object for each source of each target.
#
# Most of a target's files share their flags, so a command is prepared once and then finished for each file.
#
# Reads  mk.sources.NAME, the flags of flags.mk and nvcc-flags.mk, CCACHE
# Sets   mk.objects.NAME        its objects
#        mk.compiler, mk.archs  the prepared command and its -gencode flags, for a function given to mk.each-source
# Rules  each object, and NAME.FILE of each fatbin

# $(call mk.of-kind.KIND,TARGET): its sources for nvcc, for CXX and for CC.
mk.of-kind.cu  = $(strip $(mk.cuda-sources))
mk.of-kind.cpp = $(filter-out $(mk.cuda-sources),$(mk.cxx-sources))
mk.of-kind.c   = $(filter %.c,$(mk.sources.$1))

# $(call mk.object,TARGET,SOURCES): the whole name is kept, so that a.cu, a.cpp and ../x/a.cu never collide.
mk.object = $(patsubst %,$(mk.out)/obj/$1/%.o,$(call mk.inside,$2))

# $(call mk.compiled-to,TARGET,SOURCE): a fatbin has no object, only the target itself.
mk.compiled-to = $(if $(filter $1,$(FATBINS)),$($1.FILE),$(mk.object))

# A program or library in DEPS is built first, but no object is made from it.
mk.binaries := $(call mk.files-of,$(PROGRAMS) $(mk.libraries))

# ccache's default mode looks at only one of nvcc's passes, and so returns stale objects. Nor does it know of DEPS.
$(if $(strip $(CCACHE)),$(call mk.probe,ccache,$(call mk.choices,CCACHE)) $(mk.stop-if-problem))
mk.ccache = $(strip CCACHE_DEPEND=1 CCACHE_COMPILERCHECK=string:$(mk.identity) \
  $(addprefix CCACHE_EXTRAFILES=,$(subst $(mk.space),:,$(mk.deps))) $(mk.found-ccache))

# $(call mk.prepare,TARGET,SOURCE,KIND): sets the parts of the command; with no SOURCE, those that the files share.
mk.prepare = $(eval $(mk.prepare.$3)) $(eval $(mk.prepare-any))
define mk.prepare.cu
mk.verb     := NVCC
mk.identity := $(mk.nvcc-id)+$(mk.host-id)
mk.compiler := $$(mk.nvcc-base)
mk.archs    := $$(mk.gencode-of)
mk.stage    := $(if $(filter $1,$(FATBINS)),-fatbin,-c)
endef
define mk.prepare.cpp
mk.verb     := CXX
mk.identity := $(mk.cxx-id.$1)
mk.compiler := $$(mk.cxx.$1) $$(mk.cxx-flags)
endef
define mk.prepare.c
mk.verb     := CC
mk.identity := $(mk.cc-id)
mk.compiler := $$(CC) $$(mk.c-flags)
endef
define mk.prepare-any
mk.deps  := $$(filter-out $$(mk.binaries),$$(mk.deps-of))
mk.cache := $$(if $$(mk.found-ccache),$$(mk.ccache) )
mk.tools := $$(strip $$(mk.identity) $$(call mk.environment-of,CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH) $$(mk.deps))
endef

# $(call mk.compile.KIND,OUTPUT,SOURCE): the finished command.
mk.compile.cpp = $(mk.cache)$(mk.compiler) $(mk.depend-during) -c $2 -o $1
mk.compile.c   = $(mk.compile.cpp)
mk.compile.cu  = $(mk.cache)$(mk.compiler) $(mk.archs) $(mk.depend-during) $(mk.stage) $2 -o $1
ifdef mk.separate-depgen
  mk.compile.cu = $(call mk.depend-before,$1,$2,$(mk.compiler),$(mk.archs)) && \
    $(mk.compiler) $(mk.archs) $(mk.stage) $2 -o $1
endif

# $(call mk.each-source,TARGET,FUNCTION): calls FUNCTION,TARGET,SOURCE,KIND for each, with its command prepared.
mk.each-source = $(foreach kind,cu cpp c,$(call mk.each-of-kind,$1,$2,$(kind),$(mk.of-kind.$(kind))))

# $(call mk.each-of-kind,TARGET,FUNCTION,KIND,SOURCES): only a file with settings of its own is prepared for anew.
mk.with-settings := $(filter $(mk.sources),$(sort $(basename $(mk.settings))))
mk.each-of-kind   = $(if $4, \
  $(call mk.prepare,$1,,$3) $(foreach file,$(filter-out $(mk.with-settings),$4),$(call $2,$1,$(file),$3)) \
  $(foreach file,$(filter $(mk.with-settings),$4),$(call mk.prepare,$1,$(file),$3) $(call $2,$1,$(file),$3)))

# $(call mk.compile-rule,TARGET,SOURCE,KIND)
mk.compile-rule = $(foreach output,$(mk.compiled-to), \
  $(call mk.step,$(output),$(mk.verb) $2,$2 $(mk.deps),$(call mk.compile.$3,$(output),$2),$(mk.tools)))
$(foreach t,$(mk.built),$(call mk.each-source,$t,mk.compile-rule))

# $(call mk.objects-of,TARGET): the .cu files take longest, so make should start them first.
mk.objects-of = $(call mk.object,$1,$(mk.of-kind.cu) $(mk.of-kind.cpp) $(mk.of-kind.c))
$(call mk.tabulate,mk.objects,mk.objects-of,$(mk.built))

# $(call mk.built-first,TARGET): the programs and libraries in its DEPS.
mk.built-first = $(filter $(mk.binaries),$(mk.deps-of))
$(foreach t,$(call mk.select,mk.built-first,$(mk.built)),$(eval $(mk.objects.$t): | $(call mk.built-first,$t)))
