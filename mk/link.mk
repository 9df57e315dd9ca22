# link.mk: stage 4. Programs and shared libraries are linked by the C++ compiler, and static ones archived.
#
# Reads  LDFLAGS and LDLIBS, as keys and as variables; EXTRA_LDFLAGS, AR
# Rules  NAME.FILE of each program and library
#
# The functions here take a TARGET, unless they show otherwise.

mk.linker = $(or $(if $(filter mpi,$(mk.uses.$1)),$(MPI_LINKER)),$(mk.cxx.$1))

# Flags such as -fsanitize and --coverage must reach the link too.
mk.has-c      = $(call mk.select,mk.of-kind.c,$1 $(mk.statics.$1))
mk.link-flags = $(if $(mk.has-c),$(call mk.gathered,CFLAGS,$1)) $(call mk.gathered,CXXFLAGS,$1) $(EXTRA_CCFLAGS) \
  $(mk.debug-flags) $(call mk.gathered,LDFLAGS,$1) $(addprefix -Xlinker ,$(EXTRA_LDFLAGS)) $(mk.cxx-rpath.$1)

# The files of the project's own libraries that it uses.
mk.archives = $(call mk.files-of,$(filter $(STATIC_LIBS),$(mk.statics.$1)))
mk.shared   = $(call mk.files-of,$(filter $(SHARED_LIBS),$(mk.uses.$1)))

# A program's archives may refer to each other in a circle. A shared library takes in the whole of each.
mk.grouped    = -Wl,--start-group $(mk.archives) -Wl,--end-group
mk.as-program = $(if $(mk.archives),$(mk.grouped))
mk.as-library = -shared -Wl,-soname,lib$1.so -Wl,--whole-archive $(mk.archives) -Wl,--no-whole-archive
mk.link-body  = $(mk.objects.$1) $(mk.device-object.$1) \
  $(if $(filter $1,$(SHARED_LIBS)),$(mk.as-library),$(mk.as-program))

# This finds the project's shared libraries in the build folder and under PREFIX alike.
mk.own-rpath := -Wl,-rpath,\$$ORIGIN/../lib

# Libraries from elsewhere: the flags that may name some, the files among those, and the folders of the shared ones.
mk.foreign-flags   = $(call mk.gathered,LDFLAGS,$1) $(call mk.gathered,LDLIBS,$1) \
  $(foreach name,$(filter $(mk.names),$(mk.uses.$1)),$(mk.libs.$(name)))
mk.foreign-files   = $(call mk.library-files,$(mk.foreign-flags))
mk.foreign-folders = $(call mk.search-folders,$(mk.foreign-flags)) $(dir $(filter-out %.a %.o,$(mk.foreign-files)))

# A program must find them again when it runs. The system's folders need no rpath, and a stub must never be found.
mk.no-rpath     := /lib /lib64 /usr/lib /usr/lib64 /usr/lib/%-linux-gnu %/stubs
mk.rpath-folders = $(filter-out $(mk.no-rpath),$(call mk.reject,mk.is-awkward,$(patsubst %/,%,$(mk.foreign-folders))))
mk.rpaths        = $(foreach folder,$(mk.rpath-folders),-Xlinker -rpath=$(call mk.quote,$(abspath $(folder))))

# CUDA's runtime is the static one, unless USES has brought the shared one.
mk.runtime = $(mk.cuda-search) $(if $(mk.device-object.$1),-lcudadevrt) \
  $(filter-out $(if $(filter cudart,$(mk.uses.$1)),-lcudart_static),$(CUDA_LDLIBS))

mk.link-libraries = $(if $(mk.shared),$(mk.shared) $(mk.own-rpath)) $(all.LDLIBS) $($1.LDLIBS) \
  $(foreach name,$(mk.uses.$1),$(mk.libs.$(name))) $(LDLIBS) $(mk.rpaths) $(if $(mk.needs-cuda),$(mk.runtime))

# --trace lists the files that a link read, as -M does for a compile.
mk.link = $(call mk.tidy,$(mk.linker) $(mk.link-flags) -o $($1.FILE) $(mk.link-body) $(mk.link-libraries)) \
  -Wl,--trace >$(call mk.beside,$($1.FILE),trace)

mk.link-tools = $(strip $(mk.cxx-id.$1) $(call mk.environment-of,LIBRARY_PATH LD_RUN_PATH) $(mk.deps-of))
mk.link-needs = $(mk.objects.$1) $(mk.device-object.$1) $(mk.archives) $(mk.shared) $(mk.foreign-files) $(mk.deps-of)
mk.link-rule  = $(call mk.step,$($1.FILE),LINK $($1.FILE),$(mk.link-needs),$(mk.link),$(mk.link-tools))
$(foreach t,$(mk.linked),$(call mk.link-rule,$t))

# q, not r: two members may have the same name. A step starts with no output, so a removed source leaves no member.
mk.ar          := $(if $(filter default undefined,$(origin AR)),$(mk.found-ar),$(AR))
mk.archive      = $(mk.ar) qcs $($1.FILE) $(mk.objects.$1)
mk.archive-rule = $(call mk.step,$($1.FILE),AR $($1.FILE),$(mk.objects.$1),$(mk.archive),$(mk.cxx-id))
$(foreach t,$(filter $(STATIC_LIBS),$(mk.built)),$(call mk.archive-rule,$t))
