#!/usr/bin/env bats
# mk/gencode.mk: which architectures are built.

load toolchain

setup_file() {
  find_toolkit
}

setup() {
  cuda_project
  unset SMS
}

@test "each way to write an architecture means what it says" {
  local text
  for text in 8.6 sm_86 SM86 compute_86 '86 86' 8.6+PTX 86-real $'86\r' '"86"'; do chooses SMS 86 SMS="$text"; done
  for text in 75,86 '75;86' '8.6, 7.5'; do chooses SMS '75 86' SMS="$text"; done
}

@test "a binary holds machine code for each, and PTX of the numerically highest" {
  ((${TOOLKIT_VERSION%.*} >= 13)) || skip "needs CUDA 13"
  succeeds make SMS='100f 100 8.6'
  holds app 'compute_100 sm_86 sm_100f'
}

@test "90a has plain PTX beside it, unless the source needs what only 90a has" {
  succeeds make SMS=90a
  holds app 'compute_90 sm_90a'
  printer app.cu 1 '__global__ void kernel() { asm volatile("wgmma.fence.sync.aligned;"); }'
  succeeds make SMS=90a
  says 'no PTX for later GPUs'
  holds app sm_90a
}

@test "all and all-major are nvcc's own lists" {
  local list
  for list in all all-major; do
    chooses SMS "$("$TOOLKIT/bin/nvcc" --dryrun -arch=$list -c app.cu 2>&1 | grep -oP 'ptxas -arch=sm_\K[0-9]+' |
      sort -n | paste -sd ' ')" SMS=$list
  done
}

@test "an architecture that is too old, too new or nonsense gets one message before anything compiles" {
  refuses SMS=30
  says 'cannot build for sm_30. It builds: ' 'CUDA 10.2 or older'
  refuses SMS='80 990'
  says 'cannot build for sm_990' 'works here: make SMS='
  refuses SMS='80 banana'
  says "\`banana\`"
  refuses SMS=080
}

@test "an inherited SMS that cannot work is ignored, in a line" {
  machine_has 8.0
  SMS=banana chooses SMS 80
  says_once 'SMS=banana from the environment'
  SMS=30 chooses SMS 80
  says_once 'SMS=30 from the environment'
}

@test "a typed toolkit that lacks the architecture is an error that names one which has it" {
  install_cuda_8
  refuses SMS=80 CUDA_PATH="$CUDA_8"
  says 'CUDA 8.0 cannot build for sm_80' 'make CUDA_PATH=' "$TOOLKIT" ' SMS=80'
}

@test "native with no GPU is an error, in GENCODE_FLAGS too" {
  refuses SMS=native
  says 'needs a GPU'
  refuses GENCODE_FLAGS=-arch=native
}

@test "with no GPU the default is all-major, and a line names the oldest GPU that it covers" {
  chooses SMS "$(make -s --eval "show: ; @echo \$(SMS)" show SMS=all-major)"
  local sms=${lines[-1]#SMS=}
  says_once "no GPU here, so building for all from sm_${sms%% *} on"
}

@test "two kinds of GPU get code for both" {
  machine_has '8.6 7.5 8.6'
  succeeds make
  never_says cuda.mk:
  holds app 'compute_86 sm_75 sm_86'
  chooses SMS '75 86 90' SMS='native 90'
}

@test "a GPU newer than the toolkit gets PTX of the highest architecture, and a line" {
  install_cuda_8
  machine_has 9.0
  chooses GENCODE_FLAGS '-gencode=arch=compute_61,code=sm_61 -gencode=arch=compute_61,code=compute_61' \
    CUDA_PATH="$CUDA_8"
  says 'the sm_90 GPU is newer than CUDA 8.0'
}

@test "a GPU older than the toolkit gets another toolkit, or else a message" {
  machine_has 3.0
  refuses
  says 'cannot build for sm_30' "This machine's GPU is an sm_30"
  install_cuda_8
  chooses SMS 30
  says 'using CUDA 8.0'
}

@test "an old driver, whose nvidia-smi has no compute_cap, still shows its GPU" {
  machine_has 8.6 11040
  chooses SMS 86
}

@test "a detected list is kept until clean, while it covers the GPUs present" {
  machine_has 8.0
  chooses SMS 80
  machine_has 8.6
  chooses SMS 80
  machine_has ''
  chooses SMS 80
  machine_has 9.0
  chooses SMS '80 90'
  succeeds make clean
  chooses SMS 90
}

@test "a GPU that is gone does not stand in the way of its successor" {
  install_cuda_8
  machine_has 3.0
  chooses SMS 30
  rm -r "$CUDA_8"
  machine_has 8.0
  chooses SMS 80
}

@test "GENCODE_FLAGS replaces the list, and is checked" {
  SMS=90 succeeds make GENCODE_FLAGS='-gencode arch=compute_75,code=sm_80'
  holds app sm_80
  refuses GENCODE_FLAGS=-arch=sm_30
  says 'cannot build for sm_30'
}

@test "an architecture that only NVCCFLAGS names, or that the source outgrows, gets advice after nvcc's error" {
  fails make SMS=80 NVCCFLAGS=-arch=sm_30
  says 'Name architectures with SMS'
  printer app.cu 1 '__global__ void kernel() { asm volatile("cp.async.wait_all;"); }'
  fails make SMS=75
  says 'needs a newer GPU'
}

@test "of SMS and GENCODE_FLAGS, a typed one outranks a configured one, and that the Makefile's" {
  write cuda.config.mk 'GENCODE_FLAGS = -arch=sm_75'
  chooses SMS 90 SMS=90
  makefile 'PROGRAMS = app' 'all.SMS = 80'
  chooses SMS 75
  makefile 'PROGRAMS = app' 'GENCODE_FLAGS = -arch=sm_80'
  write cuda.config.mk 'SMS = 86'
  chooses SMS 86
  chooses SMS 90 GENCODE_FLAGS=-arch=sm_90
}

@test "SMS and GENCODE_FLAGS from the same place must agree, and the message names the place" {
  chooses GENCODE_FLAGS -arch=sm_86 SMS=8.6 GENCODE_FLAGS=-arch=sm_86
  refuses SMS=90 GENCODE_FLAGS=-arch=sm_75
  says 'SMS=90 and GENCODE_FLAGS=-arch=sm_75 name different architectures' 'on the command line'
  SMS=90 GENCODE_FLAGS=-arch=sm_75 chooses SMS 75
  says_once 'in the environment; SMS is ignored'

  write cuda.config.mk 'SMS = 90' 'GENCODE_FLAGS = -arch=sm_75'
  refuses
  says 'in cuda.config.mk' 'make config GENCODE_FLAGS='
  succeeds make config GENCODE_FLAGS=
  chooses SMS 90

  rm cuda.config.mk
  makefile 'PROGRAMS = app' 'SMS = 90' 'GENCODE_FLAGS = -arch=sm_75'
  refuses
  says 'in the Makefile'
}

@test "the command that is offered for a configured GENCODE_FLAGS that cannot work does work" {
  write cuda.config.mk 'GENCODE_FLAGS = -arch=sm_30'
  refuses
  nearest_command_works
}

@test "an -arch in NVCCFLAGS replaces the default list" {
  succeeds make NVCCFLAGS='-arch sm_86 -lineinfo'
  holds app 'compute_86 sm_86'
}

@test "a target's own SMS steers the choice of toolkit" {
  install_cuda_8
  makefile 'PROGRAMS = app' 'app.SMS = 30'
  chooses CUDA_VERSION 8.0
}

@test "a list that no one toolkit builds, and a number without its decimal, are named as that" {
  install_cuda_8
  refuses SMS='30 80'
  says 'none builds all of these'
  ((${TOOLKIT_VERSION%.*} >= 13)) || return 0
  refuses SMS=12
  says 'works here: make SMS=120'
}

@test "a configured GENCODE_FLAGS outranks all.SMS in a Makefile that includes cuda.config.mk itself" {
  makefile '-include cuda.config.mk' 'PROGRAMS = app' 'all.SMS = 80'
  succeeds make config GENCODE_FLAGS=-arch=sm_90
  chooses SMS 90
}

@test "an -arch among a parent's flags reaches its folders when the flags are exported, and only then" {
  # shellcheck disable=SC2016 # the dollar is make's
  write sub/Makefile 'all: ; @echo "sub has [$(NVCCFLAGS)]"'
  makefile 'PROGRAMS = app' 'SUBDIRS = sub' 'NVCCFLAGS = -arch=sm_90'
  succeeds make
  says 'sub has []'
  succeeds env NVCCFLAGS=-lineinfo make
  says 'sub has [-lineinfo]'
  makefile 'PROGRAMS = app' 'SUBDIRS = sub' 'export NVCCFLAGS = -arch=sm_90'
  succeeds make
  says 'sub has [-arch=sm_90]'
}
