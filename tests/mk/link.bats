#!/usr/bin/env bats
# Libraries and the two link stages: mk/device-link.mk, link.mk, uses.mk and libraries.mk.

load ../helpers

setup() {
  new_project
}

# outside_library: libfar.so and its header, in $far, which no tool searches.
outside_library() {
  far=$BATS_TEST_TMPDIR/far
  write "$far/include/far.h" 'int far(void);'
  mkdir -p "$far/lib"
  gcc -shared -fPIC -x c - -o "$far/lib/libfar.so" <<<'int far(void) { return 5; }'
  printer app.c 'FAR' '#ifdef HAVE_FAR' '#include <far.h>' '#define FAR far()' '#else' '#define FAR 0' '#endif'
}

@test "device code links across static libraries, into a .cpp program and into a plug-in" {
  new_project solver
  succeeds make -j2
  never_says warning
  succeeds ./solver
  says 'factor 6'
  succeeds ./loader build/release/lib/libplugin.so
  says loaded
  [[ $(od -An -tx4 -N4 build/release/lib/image.fatbin) == ' ba55ed50' ]]
  is_up_to_date

  echo 8 >factor.txt
  succeeds make -j2 solver
  succeeds ./solver
  says 'factor 8'
}

@test "without RDC, the error mentions it" {
  new_project solver
  fails make solver kernels.RDC=0
  says 'Unresolved extern function' '.RDC = 1'
}

@test "with RDC, a library for other architectures is refused" {
  new_project solver
  fails make solver maths.SMS=90
  says 'built for architectures that maths is not'
}

@test "an external library with relocatable device code reaches the device link" {
  write far.cu '__device__ int far() { return 5; }'
  makefile 'STATIC_LIBS = far' 'far.RDC = 1'
  succeeds make BUILD_DIR=elsewhere
  printer app.cu 1 '__device__ int far();' '__global__ void kernel(int* x) { *x = far(); }'
  makefile 'PROGRAMS = app' 'EXTERNAL_LIBS = far' 'far.LDLIBS = -Lelsewhere/release/lib -lfar -ldl' \
    'app.USES = far' 'app.RDC = 1'
  succeeds make
  never_says warning
  prints 1 ./app
}

@test "USES is transitive, in any order, through shared libraries and around a cycle" {
  write base/base.h 'int base(void);'
  write base.c 'int odd(int);' 'int base(void) { return 3; }' 'int even(int n) { return n ? odd(n - 1) : 1; }'
  write odd.c 'int even(int);' 'int odd(int n) { return n ? even(n - 1) : 0; }'
  write middle.c '#include <math.h>' '#include "base.h"' 'int middle(void) { return 10 * base() + lgamma(base() - 1); }'
  write top.c 'int middle(void);' 'int top(void) { return 10 * middle(); }'
  printer app.c 'top() + base()' '#include "base.h"' 'int top(void);'
  printer cycle.c 'odd(3)' 'int odd(int);'
  makefile 'PROGRAMS = app cycle' 'STATIC_LIBS = base odd' 'SHARED_LIBS = top middle' 'base.INCLUDES = base' \
    'base.LDLIBS = -lm' 'base.USES = odd' 'odd.USES = base' 'middle.USES = base' 'top.USES = middle' \
    'app.USES = top' 'cycle.USES = base'
  succeeds make -j2
  prints 303 ./app
  prints 1 ./cycle
}

@test "a.cu, a.cpp and ../x/a.cpp do not collide" {
  write a.cu 'int one() { return 1; }'
  write a.cpp 'int two() { return 2; }'
  write ../x/a.cpp 'int four() { return 4; }'
  write x/a.cpp 'int eight() { return 8; }'
  printer app.cpp 'one() + two() + four() + eight()' 'int one(), two(), four(), eight();'
  makefile 'PROGRAMS = app' 'STATIC_LIBS = a' 'a.SRCS = a.* x/a.cpp ../x/a.cpp' 'app.USES = a'
  succeeds make
  prints 15 ./app
  prints a.cpp ls ../x
}

@test "a .cpp includes the runtime's and Thrust's headers" {
  printer app.cpp 'THRUST_VERSION > 0 && cudaGetErrorName(cudaSuccess)[0] == 99' '#include <cuda_runtime.h>' \
    '#include <thrust/version.h>'
  makefile 'PROGRAMS = app' 'app.USES = cudart_static'
  succeeds make
  prints 1 ./app
}

@test "the runtime is static unless USES names cudart, and either runs without LD_LIBRARY_PATH" {
  printer app.cpp 'cudaGetErrorName(cudaSuccess)[0]' '#include <cuda_runtime.h>'
  makefile 'PROGRAMS = static shared' 'all.SRCS = app.cpp' 'static.USES = cudart_static' 'shared.USES = cudart'
  succeeds make
  prints 99 ./shared
  succeeds ldd shared
  says libcudart.so
  succeeds ldd static
  never_says libcudart
}

@test "an external library is found by pkg-config, and at run time" {
  needs pkg-config
  outside_library
  makefile 'PROGRAMS = app' 'EXTERNAL_LIBS = far' 'app.USES = far?'
  export PKG_CONFIG_PATH=$far
  succeeds make
  prints 0 ./app
  fails make app.USES=far
  says 'app uses far, but pkg-config does not know far'

  write "$far/far.pc" 'Name: far' 'Description: far' 'Version: 1' "Cflags: -I$far/include" "Libs: -L$far/lib -lfar"
  succeeds make
  prints 5 ./app
}

@test "a described library is used while it is installed" {
  outside_library
  makefile 'PROGRAMS = app' 'EXTERNAL_LIBS = far' 'app.USES = far?' "far.INCLUDES = $far/include" \
    "far.LDLIBS = -L$far/lib -lfar"
  succeeds make
  prints 5 ./app
  rm "$far/lib/libfar.so"
  succeeds make
  prints 0 ./app
}

@test "an OPTIONAL target is skipped with the reason, and the rest is built" {
  printer app.c 1
  write wrapper.c 'int wrapper;'
  makefile 'PROGRAMS = app extra' 'STATIC_LIBS = wrapper' 'EXTERNAL_LIBS = nowhere' 'all.SRCS = app.c' \
    'wrapper.USES = nowhere' 'extra.USES = wrapper' 'extra.OPTIONAL = 1'
  succeeds make
  says 'SKIP  extra' 'does not know nowhere'
  prints 1 ./app
  fails make extra
  says 'extra cannot be built'
}

@test "a library's DEFINES reach its users, a header-only one's too, and its CPPFLAGS do not" {
  write parts.c 'int parts = WIDTH + PRIVATE;'
  write include/only.h '#define ONLY 100'
  printer app.c 'parts + WIDTH + ONLY' '#include <only.h>' '#ifdef PRIVATE' '#error' '#endif' 'extern int parts;'
  makefile 'PROGRAMS = app' 'STATIC_LIBS = parts only' 'parts.DEFINES = WIDTH=8' 'parts.CPPFLAGS = -DPRIVATE=1' \
    'only.SRCS =' 'only.INCLUDES = -Iinclude' 'app.USES = parts only'
  succeeds make
  prints 117 ./app
}

@test "a library in LDLIBS is made by the project's rule for it, and found at run time" {
  write far.c 'int far = 1;'
  printer app.c far 'extern int far;'
  # shellcheck disable=SC2016 # the dollars are make's
  makefile 'PROGRAMS = app' 'app.LDLIBS = far/libfar.so' \
    'far/libfar.so: far.c ; mkdir -p far && gcc -shared -fPIC -Wl,-soname,libfar.so $< -o $@'
  succeeds make
  write far.c 'int far = 2;'
  succeeds make
  prints 2 ./app
}
