# install.mk: `make install` copies programs, libraries, and the headers in each library's INCLUDES.
#
# Reads  PREFIX, DESTDIR
#        NAME.INSTALL  0 keeps a target out

# Of a TARGET. A header-only library has an archive too, but an empty one.
mk.is-private = $(filter 0,$(call mk.narrowest,INSTALL,$1))
mk.has-code   = $(mk.sources.$1) $(filter-out $(STATIC_LIBS),$1)

# A program cannot run without its shared libraries, so they go with it, whatever their INSTALL says.
mk.public            = $(call mk.reject,mk.is-private,$(mk.built))
mk.installed-files   = $(sort $(foreach t,$(call mk.select,mk.has-code,$(mk.public)),$($t.FILE) $(call mk.shared,$t)))
mk.installed-folders = $(sort $(foreach t,$(filter $(mk.libraries),$(mk.public)),$(call mk.folders-of,$t)))

# The top project works out the destination for all of its SUBDIRS.
mk.destination     ?= $(DESTDIR)$(strip $(PREFIX))
mk.same-destination = mk.destination="$$(realpath -ms $(call mk.quote,$(mk.destination)))"

.PHONY: install mk.install
install: mk.install
$(call mk.hand-down,install,$$(mk.same-destination))
$(call mk.visits,install): | all

mk.install: all
	@bash $(mk.sh)/install.sh $(call mk.quote,$(mk.destination)) $(mk.installed-files) -- $(mk.installed-folders)
