# doctor.mk: `make doctor` shows the toolchain, where each choice came from, and whether it works.
#
# Make only gathers what the probes found. sh/doctor/doctor.sh tries it out, and writes the screen.

.PHONY: doctor mk.doctor
doctor: mk.doctor

ifeq ($(filter doctor,$(MAKECMDGOALS)),)

# The probes below are too slow for every build. So when a goal of the project's depends on the doctor, make runs again.
mk.doctor: ; +@$(mk.inherited) $(MAKE) --no-print-directory doctor

else

# The doctor wants every answer: also those that a problem cut short, and those that this project does not need.
# No probe runs while there is a problem, so the build's is set aside.
mk.build-problem := $(mk.problem)

mk.problem :=
$(if $(mk.cxx),,$(call mk.probe,host-compiler,$(mk.compilers-question)))
override CXX := $(mk.cxx)

# CXX may be new, so this question is put together again.
undefine mk.openmp-question
include $(mk.dir)/openmp.mk

# This one must stay as it was first put, since mpi.mk has replaced MPICXX by now.
mk.problem :=
include $(mk.dir)/mpi.mk
$(call mk.probe,mpi,$(mk.mpi-question))
mk.mpi-problem := $(mk.problem)

mk.problem := $(mk.build-problem)

# The build's own commands, without their files. With a problem there are no stages, and so no mk.nvcc-base.
mk.nvcc-command = $(or $(call mk.nvcc-base),$(NVCC) $(CUDA_NVCCFLAGS)) $(GENCODE_FLAGS)
mk.link-command = $(CXX) $(call mk.link-flags)

# The variables that the script reads, in the order of its rows.
mk.findings := mk.problem TARGET_ARCH mk.cross
mk.findings += mk.nvcc mk.nvcc-origin mk.toolkit-note CUDA_PATH CUDA_VERSION
mk.findings += mk.ccbin mk.ccbin-origin mk.compiler-note mk.std CXX
mk.findings += mk.sms mk.sms-origin
mk.findings += mk.nvcc-command mk.link-command mk.cxx-rpath CUDA_LDFLAGS CUDA_LDLIBS
mk.findings += mk.needs-mpi mk.mpi-problem mk.mpicxx MPI_MISSING MPI_FAMILY MPI_VERSION
mk.findings += MPI_CPPFLAGS MPI_LDFLAGS MPI_LDLIBS MPI_LINKER
mk.findings += mk.mpiexec mk.mpiexec-given mk.mpiexec-inherited MPIEXEC_FLAGS
mk.findings += mk.needs-openmp mk.openmp-runtime OPENMP_MISSING OPENMP_FLAGS OPENMP_LDFLAGS
mk.findings += mk.intel-cxx

# And those that tell it where each choice came from.
mk.findings += MAKEOVERRIDES mk.inherited mk.toolkit-question mk.compilers-question mk.mpi-question

# $(call mk.finding,VARIABLE): a shell assignment. A line break would end the recipe's command, so it goes as \n.
mk.finding = $(mk.shell-name)=$(call mk.quote,$(subst $(mk.newline),\n,$($1)))

# $(call mk.subdir-check,FOLDER): its name, and a command that fails when it lacks something.
mk.subdir-check = $1 $(call mk.quote,$(call mk.descend,$1) -s mk.toolchain)

# The + lends those commands make's job slots. Under -n it would run the doctor.
mk.doctor:
	$(if $(mk.dry),,+)@bash $(mk.sh)/doctor/doctor.sh $(mk.out)/doctor \
	  $(call mk.quote,$(foreach v,$(mk.findings),$(call mk.finding,$v))) \
	  $(foreach folder,$(mk.subdirs),$(call mk.subdir-check,$(folder)))

endif
