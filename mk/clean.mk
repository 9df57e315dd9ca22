# clean.mk: the goal `clean`, which keeps its place among the other goals of a command, even under -j.
#
# Reads  BUILD_DIR
# Sets   mk.first  what every step must wait for: `clean`, when that goal comes first

mk.cleaning := $(filter clean clobber,$(MAKECMDGOALS))
mk.first    := $(and $(mk.building),$(filter $(mk.cleaning),$(firstword $(MAKECMDGOALS))),clean)
mk.remove   := bash $(mk.sh)/clean.sh $(CUDA_MK_OWNER) $(BUILD_DIR)

.PHONY: clean mk.clean
clean: mk.clean
$(call mk.hand-down,clean)

ifdef mk.first
  # `make clean all`: the folder is emptied now, before a probe or a rule can write there.
  $(if $(mk.dry),,$(if $(shell $(mk.remove) || echo failed),$(call mk.fail,clean failed)))
  mk.clean: ; @:
  $(call mk.visits,all): | clean
else
  mk.clean: ; @$(mk.remove)
  # `make all clean`: it waits for the other goals.
  ifdef mk.cleaning
    mk.clean $(call mk.visits,clean): | $(filter-out $(mk.cleaning),$(MAKECMDGOALS))
  endif
endif
