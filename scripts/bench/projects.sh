# shellcheck shell=bash disable=SC2154 # timing.sh sets root and scratch
# projects.sh: generates the projects that are timed, each with a Makefile and an equivalent CMakeLists.txt. Sourced.

# project KIND [ARGUMENT]: moves into that project, which is generated on first use.
project() {
  local folder=$scratch/$1${2:-}
  [[ -d $folder ]] || { mkdir -p "$folder/src" && cd "$folder" && "generate_$1" "${@:2}"; }
  cd "$folder" || return
}

# describe LANGUAGES [ARCHITECTURES]: describes to both one program, of all in src/, with cuda.mk's default flags.
describe() {
  local architectures=${2:-90}
  ln -s "$root/mk" mk
  cat >Makefile <<EOF
PROGRAMS = app
app.SRCS = src/*.c src/*.cpp src/*.cu
all.SMS  = $architectures
include mk/cuda.mk
EOF
  # Like cuda.mk, machine code for each architecture, and PTX for the last alone.
  cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES ${architectures// /-real })
project(app $1)
set(CMAKE_C_FLAGS "-O3 -fPIC")
set(CMAKE_CXX_FLAGS "-std=c++17 -O3 -fPIC")
set(CMAKE_CUDA_FLAGS "-std=c++17 -Xcompiler=-O3,-fPIC")
add_executable(app $(printf '%s\n' src/*.{c,cpp,cu} | grep -v '\*'))
EOF
}

# kernel_source NAME: a small kernel, and a function NAME that launches it.
kernel_source() {
  cat <<EOF
#include <cstdio>
static __global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}
int $1() {
  float* x = nullptr;
  if (cudaMalloc(&x, 512 * sizeof *x) == cudaSuccess) saxpy<<<1, 256>>>(256, 2.0f, x, x + 256);
  return std::puts(cudaGetErrorString(cudaFree(x))) < 0;
}
EOF
}

# host_source NAME HEADER...: a function NAME, after those includes.
host_source() {
  printf '#include <%s>\n' "${@:2}"
  echo "int $1() { return static_cast<int>(std::vector<std::string>(3, \"$1\").back().size()); }"
}

generate_small() {
  kernel_source main >src/main.cu
  describe CUDA
}

generate_fifty() {
  local i
  kernel_source main >src/main.cu
  for i in {2..20}; do kernel_source "device$i" >"src/device$i.cu"; done
  for i in {1..30}; do host_source "host$i" string vector >"src/host$i.cpp"; done
  describe 'CUDA CXX'
}

# generate_kernels FILES: in each, a register-tiled product in eight sizes, so that device code is most of the work.
generate_kernels() {
  local i
  for ((i = 0; i < $1; i++)); do
    cat >"src/product$i.cu" <<EOF
template <typename T, int Tile>
static __global__ void product(const T* a, const T* b, T* c, int n) {
  T sum[Tile][Tile] = {};
  int row = (blockIdx.y * blockDim.y + threadIdx.y) * Tile, column = (blockIdx.x * blockDim.x + threadIdx.x) * Tile;
#pragma unroll 4
  for (int k = 0; k < n; ++k)
    for (int i = 0; i < Tile; ++i)
      for (int j = 0; j < Tile; ++j) sum[i][j] += a[(row + i) * n + k] * b[k * n + column + j];
  for (int i = 0; i < Tile; ++i)
    for (int j = 0; j < Tile; ++j) c[(row + i) * n + column + j] = sum[i][j];
}
template <typename T, int... Tiles>
static void launch(T* x) { (..., (product<T, Tiles><<<1, 1>>>(x, x, x, 0))); }
int $( ((i)) && echo "part$i" || echo main)() {
  launch<float, 2, 4, 6, 8>(nullptr);
  launch<double, 2, 4, 6, 8>(nullptr);
  return 0;
}
EOF
  done
  describe CUDA '75 80 86 87 89 90'
}

# generate_many SOURCES: tiny C files, each with ten headers out of a pool that grows with the project.
generate_many() {
  local pool=$(($1 / 5)) i j
  for ((i = 0; i < pool; i++)); do echo "enum { value$i = $i };" >"src/header$i.h"; done
  for ((i = 1; i < $1; i++)); do
    for ((j = 0; j < 10; j++)); do echo "#include \"header$(((i + 7 * j) % pool)).h\""; done >"src/part$i.c"
    echo "int part$i(void) { return value$((i % pool)); }" >>"src/part$i.c"
  done
  echo 'int main(void) { return 0; }' >src/main.c
  describe C
}

generate_real_headers() {
  local i
  kernel_source main >src/main.cu
  for i in {1..4}; do host_source "device$i" string vector thrust/{device_vector,sort,reduce}.h >"src/device$i.cu"; done
  for i in {1..95}; do host_source "host$i" algorithm iostream map memory string vector >"src/host$i.cpp"; done
  describe 'CUDA CXX'
}
