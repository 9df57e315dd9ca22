# inspect.mk: `make inspect` says what device code each binary holds, and which GPUs can run it.
#
# The functions here take a TARGET.

.PHONY: inspect mk.inspect
inspect: mk.inspect
$(call mk.hand-down,inspect)

# A static library that something uses is seen in its users.
mk.inspected := $(filter-out $(filter $(mk.wished),$(STATIC_LIBS)),$(mk.built))

# A binary is inspected as it is, to show why it does not run, unless the command says how to build it.
mk.asks-for-build := $(filter-out inspect BUILD_DIR=% dbg=% V=%,$(MAKECMDGOALS) $(MAKEOVERRIDES))
mk.needs-build     = $(or $(mk.asks-for-build),$(if $(wildcard $($1.FILE)),,missing))

# The objects that its device code may have come from. The binary may be from a build with other settings, so these
# include what this one leaves out: the OPTIONAL files, and a device link.
mk.cu-objects     = $(call mk.object,$1,$(sort $(filter %.cu,$(mk.sources.$1) $(mk.optional-files))))
mk.device-objects = $(mk.out)/obj/$1/device-link.o $(foreach name,$1 $(mk.statics.$1),$(call mk.cu-objects,$(name)))

mk.inspect-command = @bash $(mk.sh)/inspect/inspect.sh '$(mk.path)' $($1.FILE) $(wildcard $(mk.device-objects))

# The last line keeps make from saying that it had nothing to do, in a project that has only SUBDIRS.
mk.inspect: $(addprefix mk.build.,$(call mk.select,mk.needs-build,$(mk.inspected)))
	$(foreach t,$(mk.inspected),$(call mk.inspect-command,$t)$(mk.newline))
	@:
