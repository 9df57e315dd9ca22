# plan.mk: puts the person's options and a project's tests into a plan: bash assignments, which sh/test/plan.sh reads.
#
# Reads  NP ONLY HOSTFILE EXEC REQUIRE_GPU V MPIEXEC MPIEXEC_FLAGS, and of a test RANKS THREADS GPUS TIMEOUT EXPECT
# Sets   mk.plan-options  the plan's first line; mk.plan-entry gives each further one
#        mk.results       the folder for logs and junit.xml
#        mk.starts-mpi, mk.why-skipped, mk.verbatim

# Jobs that share a checkout keep their results apart.
mk.results := $(mk.out)/test$(addprefix -,$(or $(SLURM_JOB_ID),$(PBS_JOBID),$(LSB_JOBID)))

# $(call mk.callees,COMMAND): the first word of each of its parts, past `env` and any NAME=VALUE.
# The steps, for `A=1 a x|env b`, give `A=1 a x ; env b`, then `a x ; b`, then `^a x ^b`, and so `a b`.
mk.is-assignment = $(findstring =,$1)
mk.split-parts   = $(subst ;, ; ,$(subst &,;,$(subst |,;,$1)))
mk.bare-parts    = $(filter-out env,$(call mk.reject,mk.is-assignment,$(mk.split-parts)))
mk.marked-parts  = $(subst ; , ^,$(strip ; $(mk.bare-parts)))
mk.callees       = $(patsubst ^%,%,$(filter ^%,$(mk.marked-parts)))

# $(call mk.programs-in,COMMAND): those of its callees that are the project's programs, as it spells them.
mk.program-spellings = $(PROGRAMS) $(PROGRAMS:%=./%) $(call mk.files-of,$(PROGRAMS))
mk.programs-in       = $(sort $(filter $(mk.program-spellings),$(mk.callees)))

# $(call mk.linked-in,COMMAND): those programs, and all that they use.
mk.linked-in = $(foreach program,$(notdir $(mk.programs-in)),$(program) $(mk.uses.$(program)))

# $(call mk.starts-mpi,COMMAND): not empty when one of them uses MPI.
mk.starts-mpi = $(filter mpi,$(mk.linked-in))

# $(call mk.why-skipped,COMMAND): not empty when it runs an OPTIONAL target that is not built, or names its file.
mk.targets-in  = $(notdir $(mk.programs-in) $(filter $(mk.products),$1))
mk.why-skipped = $(foreach t,$(firstword $(filter $(mk.skipped),$(mk.targets-in))),$t is not built: $(mk.skip.$t))

# $(call mk.lacks-cuda,COMMAND): not empty when it runs programs of the project's, and they have no CUDA in them.
mk.is-cuda    = $(filter $(mk.nvidia-libraries),$1) $(mk.cuda-sources)
mk.lacks-cuda = $(if $(call mk.select,mk.is-cuda,$(mk.linked-in)),,$(mk.programs-in))

# $(call mk.verbatim,KEY,SCOPE): like mk.narrowest, for a text in which spaces matter.
mk.verbatim = $(if $(strip $($2.$1)),$($2.$1),$(all.$1))

mk.plan-options = \
  $(call mk.assign,OPT_OUT,$(mk.out)) \
  $(call mk.assign,OPT_RESULTS,$(mk.results)) \
  $(foreach v,NP ONLY HOSTFILE EXEC REQUIRE_GPU V,$(call mk.assign,OPT_$v,$(strip $($v))))

# The command with which the probe builds its MPI program, whose files are "$@".
mk.mpi-build = $(or $(MPI_LINKER),$(CXX)) $(MPI_CPPFLAGS) "$$@" $(HOST_LDFLAGS) $(MPI_LDFLAGS) $(MPI_LDLIBS)

# What a project's tests have in common. Each entry repeats it, since each of SUBDIRS may have another MPI.
# T_MPIEXEC is the launcher that the person gave, if any, and T_OWN_MPIEXEC the one that belongs to the library.
mk.project-facts = \
  $(call mk.assign,T_PATH,$(mk.path)) \
  $(call mk.assign,T_DIR,$(CURDIR)) \
  $(call mk.assign,T_BIN,$(abspath $(mk.out)/bin)) \
  $(call mk.assign,T_MPIEXEC,$(if $(mk.needs-mpi),$(mk.mpiexec-given),$(MPIEXEC))) \
  $(call mk.assign,T_MPIEXEC_INHERITED,$(mk.mpiexec-inherited)) \
  $(call mk.assign,T_OWN_MPIEXEC,$(mk.mpiexec)) \
  $(call mk.assign,T_MPI_BUILD,$(mk.mpi-build)) \
  $(foreach v,MPIEXEC_FLAGS MPI_FAMILY MPI_MISSING,$(call mk.assign,T_$v,$($v)))

# $(call mk.test-facts,NAME,COMMAND,RANKS): an MPI program that sets no RANKS of its own gets these.
mk.test-facts = \
  $(call mk.assign,T_NAME,$1) \
  $(call mk.assign,T_RUN,$2) \
  $(call mk.assign,T_CALLEES,$(call mk.callees,$2)) \
  $(call mk.assign,T_PROGRAMS,$(call mk.programs-in,$2)) \
  $(call mk.assign,T_LEADING_PROGRAM,$(filter $(PROGRAMS),$(firstword $2))) \
  $(call mk.assign,T_LACKS_CUDA,$(call mk.lacks-cuda,$2)) \
  $(call mk.assign,T_SKIP,$(call mk.why-skipped,$2)) \
  $(call mk.assign,T_RANKS,$(or $(call mk.narrowest,RANKS,$1),$(if $(call mk.starts-mpi,$2),$3))) \
  $(call mk.assign,T_EXPECT,$(call mk.verbatim,EXPECT,$1)) \
  $(foreach key,THREADS GPUS TIMEOUT,$(call mk.assign,T_$(key),$(call mk.narrowest,$(key),$1)))

# $(call mk.plan-entry,NAME,COMMAND,RANKS): the line that adds one test to the plan.
mk.plan-entry = PLAN+=($(call mk.quote,$(mk.project-facts) $(mk.test-facts)))
