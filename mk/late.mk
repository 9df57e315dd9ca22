# late.mk: refuses a setting that comes too late for the commands, and would otherwise be silently ignored.
#
# Sets   mk.declared.VARIABLE  its text at the include
# Rules  mk.late               compares that with the text at the end of the Makefile
#        mk.in-context.NAME    and with the text that a goal gives to the build of NAME

mk.watched-variables := $(mk.lists) $(mk.flag-variables) $(mk.choosable) \
  AR CCACHE MPI TARGET_ARCH DEPGEN dbg BUILD_DIR PREFIX
mk.declarations       = $(mk.watched-variables) $(filter $(addprefix %.,$(mk.keys)),$(filter-out mk.%,$(.VARIABLES)))
$(call mk.tabulate,mk.declared,mk.raw-value,$(mk.declarations))

# Of a VARIABLE.
mk.is-unchanged  = $(call mk.same,$(value $1),$(mk.declared.$1))
mk.is-overridden = $(filter override,$(origin $1))

# $(call mk.drop-override,VARIABLE): behind the `override` that settled it, a later assignment would vanish unseen.
define mk.drop-override
override undefine $1
$(if $(filter $1,$(mk.preferences)),export) $1 := $$(mk.declared.$1)
endef
mk.overridden := $(call mk.select,mk.is-overridden,$(filter-out $(mk.typed),$(mk.choosable) BUILD_DIR))
$(foreach v,$(mk.overridden),$(eval $(call mk.drop-override,$v)))

# Make tries to remake what it includes as soon as it has read everything, and before any goal.
mk.too-late = $1 is set after the include, where it has no effect. Move it above the include
-include mk.late
mk.late: ; $(call mk.forbid,$(call mk.reject,mk.is-unchanged,$(mk.declarations)),mk.too-late)$(mk.check-prefix)

# A prerequisite inherits the variables of `debug: CXXFLAGS += -g`, which is how this one can see them.
mk.for-one-goal = $1 is set for one goal, where it has no effect. \
  $(if $(filter $1,$(mk.keys)),Set $*.$1 or all.$1,Set it) above the include, or let the goal run: $$(MAKE) $1=...
.PHONY: $(addprefix mk.in-context.,$(mk.targets))
$(addprefix mk.in-context.,$(mk.targets)): mk.in-context.%:
	$(call mk.forbid,$(call mk.reject,mk.is-unchanged,$(mk.watched-variables)),mk.for-one-goal)
