# test.mk: the goals `test` and `run`.
#
# Make only writes a plan, to which each of SUBDIRS adds its tests. sh/test/suite.sh then runs them all.
#
# Reads  TESTS, and the RUN of each; the first of PROGRAMS, and its ARGS; ARGS EXEC; and what plan.mk reads

include $(mk.dir)/plan.mk

.PHONY: test run mk.test mk.run mk.forget-results
test: mk.test
run: mk.run

# $(call mk.in-turn,GOAL): recipe lines that make it in one of SUBDIRS after another.
mk.in-turn = $(foreach folder,$(mk.subdirs),+@$(call mk.descend,$(folder)) $1$(mk.newline))

# The top project's plan. SUBDIRS are given this name on their command line, as seen from the top.
mk.plan := $(mk.out)/plan-$(CUDA_MK_OWNER)

# $(call mk.test-entry,TEST): with no RUN, a test runs the program of its name.
mk.test-command = $(or $(call mk.verbatim,RUN,$1),$(filter $1,$(PROGRAMS)))
mk.test-entry   = $(call mk.plan-entry,$1,$(mk.test-command),1)

# $(call mk.begin-plan,FILE), $(call mk.add-to-plan,FILE,ENTRY): make expands recipes under -n too.
mk.begin-plan  = $(if $(mk.dry),,$(file >$1,$(mk.plan-options)))
mk.add-to-plan = $(if $(mk.dry),,$(file >>$1,$2))

# $(call mk.add-tests,FILE)
mk.add-tests = $(strip $(foreach t,$(TESTS),$(call mk.add-to-plan,$1,$(call mk.test-entry,$t))))

# A build that fails must not leave the last run's verdict for CI to publish.
mk.forget-results: ; @rm -f $(call mk.quote,$(mk.results)/junit.xml)

# `make -j run test` takes them in turn, so that they do not share the GPU.
mk.test: $(if $(mk.path),,mk.forget-results) all | $(filter run,$(MAKECMDGOALS))
ifeq ($(mk.path),)
	@$(call mk.begin-plan,$(mk.plan))$(call mk.add-tests,$(mk.plan))
	$(call mk.in-turn,test mk.plan=$(mk.plan))
	@exec bash $(mk.sh)/test/suite.sh $(mk.plan)
else
	@:$(call mk.add-tests,$(call mk.rebase,$(mk.plan)))
	$(call mk.in-turn,test mk.plan=$(mk.plan))
endif

mk.main         := $(firstword $(PROGRAMS))
mk.main-args     = $(call mk.verbatim,ARGS,$(mk.main)) $(ARGS)
mk.main-command  = $(mk.main) $(mk.main-args)
mk.main-entry    = $(call mk.plan-entry,$(mk.main),$(mk.main-command),gpus)

# Finding a launcher takes a while, in which no other make may replace the program. So run.sh lets go of the folder.
mk.launcher-releases = $(and $(mk.only-runs),$(call mk.starts-mpi,$(mk.main)))

# An MPI program needs a launcher, and so a plan. Any other is run as it is.
mk.run: all
ifeq ($(mk.main)$(mk.subdirs)$(mk.path),)
	@$(call mk.fail,there is nothing to run. Name a program in PROGRAMS)
else ifdef mk.main
	@echo $(call mk.quote,  RUN   $(if $(mk.path),$(mk.path): )$(strip $(mk.main-command)))
  ifdef mk.skip.$(mk.main)
	@echo $(call mk.quote,skipped: $(call mk.why-skipped,$(mk.main)))
  else ifneq ($(call mk.starts-mpi,$(mk.main)),)
	@$(call mk.begin-plan,$(mk.plan).run)$(call mk.add-to-plan,$(mk.plan).run,$(mk.main-entry))
	@exec bash $(mk.sh)/test/run.sh $(mk.plan).run $(if $(mk.only-runs),$(mk.out)/lock)
  else
	@$(EXEC) $($(mk.main).FILE) $(mk.main-args)
  endif
endif
	$(call mk.in-turn,run)
