// The instructions of sm_90a that tensor-hopper.cu uses, one function each.
#pragma once

#include "ampere-ptx.cuh"
#include "halves.h"

namespace gemm {

// ---- Clusters: blocks that run side by side and can reach each other's shared memory.

__device__ inline void syncCluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// In shared memory. A phase ends when enough threads have arrived and all promised bytes have landed.
class Barrier {
 public:
  __device__ void init(unsigned arrivals) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(this)), "r"(arrivals) : "memory");
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }

  __device__ void arriveAndExpect(unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(this)), "r"(bytes)
                 : "memory");
  }

  // Arrives at this barrier's twin in a block of the cluster.
  __device__ void arriveIn(unsigned block) {
    asm volatile(
        "{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(sharedAddress(this)),
        "r"(block)
        : "memory");
  }

  // Waits until the phase of this parity is over. On a new barrier, phase 1 counts as over.
  __device__ void await(unsigned parity) {
    while (!tryAwait(parity)) continue;
  }

 private:
  __device__ bool tryAwait(unsigned parity) {
    unsigned over = 0;
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(over)
                 : "r"(sharedAddress(this)), "r"(parity)
                 : "memory");
    return over != 0;
  }

  uint64_t state_;
};

// ---- TMA: one thread starts a copy from global to shared memory, and `landed` counts its bytes.

__device__ inline void bulkCopy(void* to, const void* from, unsigned bytes, Barrier& landed) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
          sharedAddress(to)),
      "l"(from), "r"(bytes), "r"(sharedAddress(&landed))
      : "memory");
}

// Reads once, and writes to one place in both blocks of a cluster of two: the mask 3 has a bit for each.
__device__ inline void bulkCopyToPair(void* to, const void* from, unsigned bytes, Barrier& landed) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
      "[%0], [%1], %2, [%3], %4;" ::"r"(sharedAddress(to)),
      "l"(from), "r"(bytes), "r"(sharedAddress(&landed)), "h"(uint16_t{3})
      : "memory");
}

// ---- Warpgroups: four warps that act as one, and can trade registers with the block's other warpgroups.

template <int kRegisters>
__device__ void shrinkRegistersTo() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(kRegisters));
}

template <int kRegisters>
__device__ void growRegistersTo() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(kRegisters));
}

// How wgmma finds an operand: its first core, the distance to the next core along K, and to the next 8 lines.
// All three count in units of 16 bytes.
class Operand {
 public:
  __device__ explicit Operand(const Strip& first)
      : bits_(sharedAddress(&first) % kAddressSpace / 16 | kCore << 16 | kStrip << 32) {}

  // The two cores from number `core` on.
  __device__ uint64_t hi(int core) const { return bits_ + core * kCore; }
  __device__ uint64_t lo(int core) const { return hi(core) + sizeof(Strip::hi) / 16; }

 private:
  static constexpr uint32_t kAddressSpace = 1 << 18;  // The field keeps only an address's low bits.
  static constexpr uint64_t kCore = sizeof(Core) / 16;
  static constexpr uint64_t kStrip = sizeof(Strip) / 16;
  uint64_t bits_;
};

// An asm statement has to name every register, and only a macro can write such a list.
#define GEMM_4(d, i) "+f"((d)[i]), "+f"((d)[(i) + 1]), "+f"((d)[(i) + 2]), "+f"((d)[(i) + 3])
#define GEMM_16(d, i) GEMM_4(d, i), GEMM_4(d, (i) + 4), GEMM_4(d, (i) + 8), GEMM_4(d, (i) + 12)
#define GEMM_FIRST_32                                                      \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, " \
  "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"

// Starts d (64 x 64, float) = a (64 x 16, half) b (16 x 64, half), plus d if `add`.
__device__ inline void wgmma(float (&d)[32], uint64_t a, uint64_t b, bool add) {
  asm volatile(
      "{ .reg .pred add; setp.ne.b32 add, %34, 0;"
      "  wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {" GEMM_FIRST_32 "}, %32, %33, add, 1, 1, 0, 0; }"
      : GEMM_16(d, 0), GEMM_16(d, 16)
      : "l"(a), "l"(b), "r"(add ? 1 : 0));
}

// The same with 128 columns.
__device__ inline void wgmma(float (&d)[64], uint64_t a, uint64_t b, bool add) {
  asm volatile(
      "{ .reg .pred add; setp.ne.b32 add, %66, 0;"
      "  wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" GEMM_FIRST_32
      ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47"
      ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, add, 1, 1, 0, 0; }"
      : GEMM_16(d, 0), GEMM_16(d, 16), GEMM_16(d, 32), GEMM_16(d, 48)
      : "l"(a), "l"(b), "r"(add ? 1 : 0));
}

#undef GEMM_4
#undef GEMM_16
#undef GEMM_FIRST_32

// Comes between ordinary use of registers and a wgmma on them.
__device__ inline void beginWgmmas() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

// Closes a batch of wgmmas.
__device__ inline void commitWgmmas() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

// Waits for all but the newest kPending batches.
template <int kPending>
__device__ void awaitWgmmas() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kPending) : "memory");
}

// The compiler does not know that a wgmma goes on after its statement. This keeps it from reading the results
// before the wait.
template <int kValues>
__device__ void nowReadable(float (&results)[kValues]) {
#pragma unroll
  for (int i = 0; i < kValues; ++i) asm volatile("" : "+f"(results[i])::"memory");
}

}  // namespace gemm
