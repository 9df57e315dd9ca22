# simpleMPI: ranks share out values, and each sums their square roots on its own GPU.

PROGRAMS = simpleMPI startOnly
TESTS    = simpleMPI simpleMPI-every-gpu simpleMPI-speed simpleMPI-cpu

simpleMPI.SRCS     = simpleMPI.cpp setup.cpp simpleMPI.cu cpu.cpp rounds.cpp world.cpp ranks.cpp bench.cu
simpleMPI.USES     = common mpi
simpleMPI.OPTIONAL = 1
simpleMPI.ARGS     = -device=auto
simpleMPI.RANKS    = 4

startOnly.USES     = mpi cudart_static
startOnly.OPTIONAL = 1
startOnly.INSTALL  = 0

all.EXPECT = ^PASSED

simpleMPI-every-gpu.RUN   = simpleMPI -total=100000007
simpleMPI-every-gpu.RANKS = gpus
simpleMPI-speed.RUN       = simpleMPI -data=local -n=256000000
simpleMPI-speed.RANKS     = gpus
simpleMPI-cpu.RUN         = simpleMPI -device=cpu
simpleMPI-cpu.RANKS       = 4
simpleMPI-cpu.GPUS        = 0

include ../../common/common.mk

.PHONY: bench
bench: all ; @./bench.sh $(simpleMPI.FILE) $(startOnly.FILE) $(MPIEXEC) $(MPIEXEC_FLAGS)
