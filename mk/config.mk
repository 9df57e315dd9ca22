# config.mk: `make config SMS=80 ...` remembers its variables in cuda.config.mk, once they are known to work.
#
# Reads  mk.typed, mk.as-typed.NAME

mk.cannot-remember = config cannot remember $1. $(call mk.suggest,$1,$(mk.controls)) \
  Write the project's own variables into cuda.config.mk by hand, and start the Makefile with -include cuda.config.mk

ifneq ($(filter config,$(MAKECMDGOALS)),)
  $(call mk.forbid,$(call mk.select,mk.is-typed,$(filter-out $(mk.controls),$(.VARIABLES))),mk.cannot-remember)
endif

# $(call mk.remembered,VARIABLE): other folders read the file too, so its relative paths say where they start.
mk.remembered = $1=$(call mk.value-from,$$(mk.config-folder),$(mk.as-typed.$1),$1)

.PHONY: config mk.config
config: mk.config
$(call mk.hand-down,mk.toolchain)

mk.config: mk.toolchain
	@bash $(mk.sh)/config.sh '$(mk.own-makefiles)' $(foreach v,$(mk.typed),$(call mk.quote,$(call mk.remembered,$v)))
