# targets.mk: what the project declares.
#
# Reads  PROGRAMS STATIC_LIBS SHARED_LIBS FATBINS EXTERNAL_LIBS TESTS SUBDIRS, and every scope.KEY
# Sets   NAME.FILE    the path of each target
#        mk.targets   the names of all that is built; mk.products, their files; mk.libraries, the libraries among them
#        mk.names     those names and EXTERNAL_LIBS
#        mk.settings  the names of the scope.KEY variables; mk.keys, every KEY that one may have
#        mk.wished    all that any USES names
#        mk.foreign   what of that is not declared here: mpi, openmp, NVIDIA's libraries
#        mk.needs-mpi, mk.needs-openmp

mk.lists := PROGRAMS STATIC_LIBS SHARED_LIBS FATBINS EXTERNAL_LIBS TESTS SUBDIRS

# The keys that each kind of scope may have.
mk.source-keys   := INCLUDES DEFINES CPPFLAGS CFLAGS CXXFLAGS NVCCFLAGS STD SMS RDC DEPS OPTIONAL
mk.target-keys   := $(mk.source-keys) SRCS USES LDFLAGS LDLIBS CXX ARGS INSTALL
mk.external-keys := INCLUDES DEFINES LDFLAGS LDLIBS USES RDC DEPS
mk.test-keys     := RUN RANKS THREADS GPUS TIMEOUT EXPECT
mk.keys          := $(mk.target-keys) $(mk.test-keys)

mk.nvidia-libraries := cuda cudart cudart_static cublas cublasLt cufft cufftw cufile cupti curand cusolver \
  cusolverMg cusparse cusparseLt cudnn cutensor nccl nvJitLink nvjpeg nvrtc nvToolsExt nvidia-ml \
  nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps

# A setting is a VARIABLE with a dot in its name that is neither make's own nor the shell's.
mk.is-setting = $(filter file command override,$(origin $1))
mk.dotted    := $(foreach v,$(filter-out mk.%,$(.VARIABLES)),$(if $(suffix $v),$v))
mk.settings  := $(call mk.select,mk.is-setting,$(mk.dotted))

# $(call mk.own-words,LIST): less what `LIST += x` took over from the environment.
mk.own-words = $(call mk.script,own-words,$(mk.pid) $1 $(call mk.quote,$($1)) '$(basename $(mk.settings))')

# A list in the environment is not the project's. After a += make no longer knows of it, so the shell is asked which
# are set. They are not passed on, so SUBDIRS need not ask.
mk.exported-lists := $(if $(mk.path),,$(shell echo $(foreach list,$(mk.lists),$${$(list)+$(list)})))
$(call mk.ignore-environment,$(mk.lists))
$(foreach list,$(mk.exported-lists),$(eval $(list) := $$(call mk.own-words,$(list))))
unexport $(mk.lists)

mk.libraries := $(strip $(STATIC_LIBS) $(SHARED_LIBS))
mk.targets   := $(strip $(PROGRAMS) $(mk.libraries) $(FATBINS))
mk.names     := $(strip $(mk.targets) $(EXTERNAL_LIBS))

# Of a NAME: two faults, and their messages.
mk.is-bad-name = $(filter all,$1) $(findstring /,$1) $(mk.is-awkward)
mk.bad-name    = `$1` cannot name a target or a test. \
  Use a plain word, and $(if $(filter $1,$(mk.names)),list its files in NAME.SRCS,put its command in NAME.RUN)
mk.is-repeated = $(word 2,$(filter $1,$(mk.names)))
mk.repeated    = $1 is declared twice. Give each program and library a name of its own
$(call mk.forbid,$(call mk.select,mk.is-bad-name,$(mk.names) $(TESTS)),mk.bad-name)
$(call mk.forbid,$(call mk.select,mk.is-repeated,$(mk.names)),mk.repeated)

$(foreach t,$(PROGRAMS),$(eval $t.FILE := $(mk.out)/bin/$t))
$(foreach t,$(STATIC_LIBS),$(eval $t.FILE := $(mk.out)/lib/lib$t.a))
$(foreach t,$(SHARED_LIBS),$(eval $t.FILE := $(mk.out)/lib/lib$t.so))
$(foreach t,$(FATBINS),$(eval $t.FILE := $(mk.out)/lib/$t.fatbin))

# $(call mk.files-of,NAMES): a target stands for its file, and any other name for itself.
mk.files-of  = $(foreach name,$1,$(or $($(name).FILE),$(name)))
mk.products := $(call mk.files-of,$(mk.targets))

# $(call mk.narrowest,KEY,TARGET,SOURCE): the value from the narrowest scope that has one.
mk.narrowest = $(or $(strip $($3.$1)),$(strip $($2.$1)),$(strip $(all.$1)))

# $(call mk.is-on,SETTING)
mk.is-on = $(filter 1,$($1))

# $(call mk.wishes,NAME): its USES as written, with each `?`. A library in all.USES does not get all.USES itself.
mk.under-all := $(filter-out $(all.USES:?=),$(mk.targets))
mk.wishes     = $($1.USES) $(if $(filter $1,$(mk.under-all)),$(all.USES))

mk.wished       := $(sort $(patsubst %?,%,$(foreach name,$(mk.names),$(call mk.wishes,$(name)))))
mk.foreign      := $(filter-out $(mk.names),$(mk.wished))
mk.needs-mpi    := $(strip $(filter mpi,$(mk.foreign)) $(foreach t,$(TESTS),$(call mk.narrowest,RANKS,$t)))
mk.needs-openmp := $(filter openmp,$(mk.foreign))
