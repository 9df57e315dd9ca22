# depend.mk: stage 1, the list of headers that each object was made from, system headers included.
#
# The compiler writes OBJECT.d as it compiles (-MD). An old nvcc cannot, and runs with -M first; DEPGEN=separate
# asks the same of any nvcc. sh/step.sh then notes the state of each file in the list.
#
# Reads  DEPGEN
# Sets   mk.separate-depgen  not empty when nvcc is to run with -M first

mk.separate-depgen := $(if $(mk.nvcc-has-md),$(filter separate,$(DEPGEN)),separate)

# $(call mk.depend-during,OUTPUT): the short options, which are the ones that ccache knows for nvcc.
mk.depend-during = -MD -MF $1.d

# $(call mk.virtual,GENCODE): an -arch option for each virtual architecture in it. What a shorthand such as
# -arch=all-major stands for is in SMS.
mk.spelt-out = $(filter arch=%,$(subst =arch=, arch=,$(subst $(mk.comma), ,$1)))
mk.implied   = $(if $(filter -arch% --gpu-architecture%,$1),$(SMS:%=arch=compute_%))
mk.virtual   = $(addprefix -,$(sort $(mk.spelt-out) $(mk.implied)))

# $(call mk.depend-before,OUTPUT,SOURCE,NVCC_COMMAND,GENCODE): an old nvcc takes one architecture with -M, and a
# header may be seen by one alone, or by host code alone. So there is a pass for each.
mk.device-passes = $(foreach arch,$(call mk.virtual,$4),$3 $(arch) -M $2 &&)
mk.host-pass     = $3 $(firstword $(call mk.virtual,$4)) -U__CUDA_ARCH__ -M $2
mk.depend-before = { $(mk.device-passes) $(mk.host-pass); } >$1.d
