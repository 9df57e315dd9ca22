# flags.mk: the host compilers and their flags, for a target or for one of its files.
#
# The order is: the default, the project's from the widest scope to the narrowest, the person's, then dbg=1's.
#
# Reads  the keys INCLUDES DEFINES CPPFLAGS CFLAGS CXXFLAGS STD DEPS CXX
#        CPPFLAGS, CFLAGS, CXXFLAGS, EXTRA_CCFLAGS
# Sets   mk.c-flags, mk.cxx-flags  all the flags for a .c file, and for a .cpp file
#        mk.deps-of                the files that DEPS stands for
#        mk.cxx.NAME               a target's C++ compiler, with mk.cxx-id.NAME and mk.cxx-rpath.NAME
#
# The functions here take TARGET,SOURCE, unless they show otherwise. With no SOURCE they give what the target's
# files have in common.

# $(call mk.gathered,KEY,TARGET,SOURCE): flags add up. A -MMD from an earlier Makefile would hide the system's headers.
mk.gathered = $(call mk.without,-MD -MMD -MP,$(all.$1) $($2.$1) $($3.$1) $($1))

# $(call mk.tidy,FLAGS): without spare spaces, unless some may be inside a quoted string.
mk.tidy = $(if $(call mk.contains,' " \,$1),$1,$(strip $1))

# $(call mk.environment-of,VARIABLES): compilers read some without being told, so they are recorded too.
mk.environment-of = $(strip $(foreach v,$1,$(if $($v),$v=$($v))))

mk.debug-flags := $(if $(mk.debug),-g -O0 -UNDEBUG -U_FORTIFY_SOURCE)

# The narrowest scope's headers are found first, and those of libraries last.
mk.includes = $(foreach scope,$2 $1 all,$(call mk.public-flags,$(scope))) \
  $(foreach name,$(mk.uses.$1),$(mk.cflags.$(name))) $(mk.haves.$1)

# A -std= that is merely in the environment gives way to the project's STD, which is said again after it.
mk.own-std   = $(addprefix -std=,$(call mk.narrowest,STD,$1,$2))
mk.std-flag  = $(or $(mk.own-std),-std=$(HOST_STD))
mk.std-again = $(if $(and $(call mk.from-environment,CXXFLAGS),$(filter -std=%,$(CXXFLAGS))),$(mk.own-std))

# $(call mk.host-flags,TARGET,SOURCE,KEY,LEVEL): KEY is CFLAGS or CXXFLAGS, and a LEVEL such as -O2 replaces -O3.
mk.host-flags = $(call mk.tidy,$(or $4,-O3) -fPIC $(mk.includes) $(call mk.gathered,CPPFLAGS,$1,$2) \
  $(call mk.gathered,$3,$1,$2) $(if $(filter CXXFLAGS,$3),$(mk.std-again)) $(EXTRA_CCFLAGS) $(mk.debug-flags))

mk.c-flags   = $(call mk.tidy,$(call mk.host-flags,$1,$2,CFLAGS) $(CUDA_CPPFLAGS))
mk.cxx-flags = $(call mk.tidy,$(mk.std-flag) $(call mk.host-flags,$1,$2,CXXFLAGS) $(CUDA_CPPFLAGS))

# A library's DEPS reach its users, as its headers do. A generator in all.DEPS does not wait for itself.
mk.named-deps = $(if $(filter $1,$(all.DEPS)),,$(all.DEPS)) $($2.DEPS) \
  $(filter-out $1,$(foreach name,$1 $(mk.uses.$1),$($(name).DEPS)))
mk.deps-of = $(foreach entry,$(call mk.files-of,$(mk.named-deps)),$(call mk.matches,$(entry)))

# A target has the build's CXX, or one of its own, which is probed for the same facts.
define mk.share-cxx
mk.cxx.$1       := $$(CXX)
mk.cxx-id.$1    := $$(mk.cxx-id)
mk.cxx-rpath.$1 := $$(HOST_LDFLAGS)
endef
mk.own-cxx   = $(call mk.narrowest,CXX,$1)
mk.probe-cxx = $(call mk.probe,target-compiler,target=$1 command=$(call mk.quote,$(mk.cxx.$1)) \
  $(call mk.tell,TARGET_ARCH)) $(mk.stop-if-problem)
$(call mk.tabulate,mk.cxx,mk.own-cxx,$(mk.built))
$(foreach t,$(mk.built),$(if $(mk.cxx.$t),$(call mk.probe-cxx,$t),$(eval $(call mk.share-cxx,$t))))
