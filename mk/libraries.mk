# libraries.mk: what each name in a USES list brings with it.
#
# Reads  NAME.INCLUDES, NAME.DEFINES, NAME.LDFLAGS, NAME.LDLIBS, and what mpi.mk and openmp.mk found
#        PKG_CONFIG, PKG_CONFIG_PATH, LIBRARY_PATH
# Sets   mk.cflags.NAME   flags for whatever is compiled with it
#        mk.libs.NAME     flags and files for whatever links it
#        mk.missing.NAME  the reason, when it is not installed
#        mk.externals     those of EXTERNAL_LIBS that something uses

ifneq ($(filter mpi,$(mk.foreign)),)
  mk.cflags.mpi  := $(MPI_CPPFLAGS)
  mk.libs.mpi    := $(MPI_LDFLAGS) $(MPI_LDLIBS)
  mk.missing.mpi := $(MPI_MISSING)
endif

ifneq ($(filter openmp,$(mk.foreign)),)
  mk.cflags.openmp  := $(OPENMP_FLAGS)
  mk.libs.openmp    := $(OPENMP_LDFLAGS)
  mk.missing.openmp := $(OPENMP_MISSING)
endif

# NVIDIA's libraries. The static runtime is on every link line already.
mk.nvidia-used  := $(filter-out cudart_static,$(filter $(mk.nvidia-libraries),$(mk.foreign)))
mk.where-to-look = $(call mk.assign,cuda_folders,$(mk.cuda-folders)) $(call mk.tell,CUDA_VERSION CXX LIBRARY_PATH)
$(foreach name,$(mk.nvidia-used),$(call mk.probe,nvidia-library,name=$(name) $(mk.where-to-look)))

# The functions from here on take a NAME, unless they show otherwise.

# The project's own libraries pass on their INCLUDES and DEFINES, and the static ones their link flags.
mk.folders-of    = $(patsubst -I%,%,$(filter-out -I,$($1.INCLUDES)))
mk.public-flags  = $(addprefix -I,$(mk.folders-of)) $(addprefix -D,$($1.DEFINES:-D%=%))
mk.link-settings = $($1.LDFLAGS) $($1.LDLIBS)
$(call mk.tabulate,mk.cflags,mk.public-flags,$(mk.libraries))
$(call mk.tabulate,mk.libs,mk.link-settings,$(STATIC_LIBS))

# An external library is described by the project, or else found by pkg-config.
mk.is-described = $($1.INCLUDES) $($1.LDLIBS)
mk.externals   := $(filter $(mk.wished),$(EXTERNAL_LIBS))
mk.described   := $(call mk.select,mk.is-described,$(mk.externals))
$(foreach name,$(filter-out $(mk.described),$(mk.externals)), \
  $(call mk.probe,pkg-config,name=$(name) $(call mk.tell,PKG_CONFIG PKG_CONFIG_PATH)))

# What NAME can do without: all that it uses if it is OPTIONAL, and otherwise what it uses with a `?`.
mk.is-optional     = $(filter 1,$(call mk.narrowest,OPTIONAL,$1))
mk.can-do-without  = $(patsubst %?,%,$(if $(mk.is-optional),$(mk.wishes),$(filter %?,$(mk.wishes))))
mk.dispensable    := $(foreach name,$(mk.names),$(call mk.can-do-without,$(name)))

# A description is taken on trust, since a rule may yet build the library, unless something can do without it.
mk.description = name=$1 includes='$(mk.folders-of)' libs=$(call mk.quote,$(mk.link-settings)) \
  $(call mk.tell,CXX CURDIR LDFLAGS LIBRARY_PATH)
$(foreach name,$(filter $(mk.dispensable),$(mk.described)), \
  $(call mk.probe,described-library,$(call mk.description,$(name))))

# The project's settings for an external library add to what pkg-config gave.
mk.external-cflags = $(mk.cflags.$1) $(mk.public-flags)
mk.external-libs   = $(mk.libs.$1) $(mk.link-settings)
$(call mk.tabulate,mk.cflags,mk.external-cflags,$(mk.externals))
$(call mk.tabulate,mk.libs,mk.external-libs,$(mk.externals))

# $(call mk.search-folders,FLAGS) and $(call mk.library-files,FLAGS): what link flags name by -L, and by path.
mk.search-folders = $(patsubst -L%,%,$(filter -L%,$(subst -L ,-L,$1)))
mk.library-files  = $(call mk.select,mk.is-library,$1)
mk.is-library     = $(if $(filter -%,$1)$(mk.is-awkward),,$(filter %.a %.o %.so,$1) $(findstring .so.,$1))
