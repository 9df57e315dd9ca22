# device-link.mk: stage 3, which joins relocatable device code into one object that the host linker can take.
#
# Reads  the keys RDC, SMS and NVCCFLAGS
# Sets   mk.linked              the programs and shared libraries
#        mk.statics.NAME        what is linked into each of them
#        mk.device-object.NAME  that one object, for each that needs it
#
# The functions here take a TARGET, unless they show otherwise.

mk.linked := $(filter $(PROGRAMS) $(SHARED_LIBS),$(mk.built))

# A shared library takes in all that it uses, so the walk stops there.
mk.static-edges = $(filter-out $(SHARED_LIBS),$(mk.granted))
mk.statics-of   = $(call mk.reach,$1,mk.static-edges)
$(call mk.tabulate,mk.statics,mk.statics-of,$(mk.linked))

# Who holds relocatable device code. An external library can only say so.
mk.rdc-sources = $(foreach file,$(mk.cuda-sources),$(if $(call mk.is-rdc,$1,$(file)),$(file)))
mk.has-rdc     = $(mk.rdc-sources) $(if $(filter $1,$(EXTERNAL_LIBS)),$(call mk.is-on,$1.RDC))
mk.with-rdc   := $(call mk.select,mk.has-rdc,$(mk.built) $(mk.externals))

# Whoever links any of it gets this stage.
mk.rdc-libraries  = $(filter $(STATIC_LIBS),$(filter $(mk.with-rdc),$(mk.statics.$1)))
mk.links-rdc      = $(filter $(mk.with-rdc),$1 $(mk.statics.$1))
mk.device-linked := $(call mk.select,mk.links-rdc,$(mk.linked))
$(foreach t,$(mk.device-linked),$(eval mk.device-object.$t := $(mk.out)/obj/$t/device-link.o))

# nvlink only warns about a library that lacks an architecture, and the program then fails on that GPU.
mk.sms-of = $(or $(mk.sms.$1),$(SMS))
$(foreach t,$(mk.device-linked),$(foreach library,$(call mk.rdc-libraries,$t), \
  $(if $(filter-out $(call mk.sms-of,$(library)),$(call mk.sms-of,$t)), \
    $(call mk.fail,$t is built for architectures that $(library) is not. \
      With RDC they must match: give both the same SMS))))

# $(call mk.archives-in,FLAGS): the static libraries among link flags. nvlink complains about any other kind.
mk.archives-in = $(filter %.a,$(mk.library-files)) $(foreach archive,$(patsubst -l%,lib%.a,$(filter -l%,$1)), \
  $(firstword $(wildcard $(addsuffix /$(archive),$(mk.search-folders)))))

mk.device-inputs = $(call mk.object,$1,$(mk.rdc-sources)) $(call mk.files-of,$(mk.rdc-libraries)) \
  $(foreach name,$(filter $(mk.externals),$(mk.statics.$1)),$(call mk.archives-in,$(mk.libs.$(name))))

# With -dc or `-x cu`, nvcc would take the objects for sources.
mk.device-flags = $(filter-out -dc -x=cu --x=cu,$(call mk.language-tied,$(mk.own-nvcc-flags)))
mk.device-link  = $(call mk.tidy,$(mk.nvcc-start) $(mk.device-flags) $(mk.gencode-of) \
  -Xcompiler -fPIC -dlink $(mk.device-inputs) -o $(mk.device-object.$1))

mk.device-link-rule = $(call mk.step,$(mk.device-object.$1),DLINK $1, \
  $(mk.device-inputs) $(mk.deps-of),$(mk.device-link),$(mk.nvcc-id)+$(mk.host-id))
$(foreach t,$(mk.device-linked),$(call mk.device-link-rule,$t))
