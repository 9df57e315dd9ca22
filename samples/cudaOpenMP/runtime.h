// Names the OpenMP runtime in this process: libgomp from g++, libomp from clang++, libiomp5 from Intel.
// With two loaded, one may start the threads while the other numbers them, and each is then thread 0.
#pragma once

#include <link.h>

#include <string>

#include "common/errors.h"

// Throws if more than one is loaded.
inline std::string openmpRuntime() {
  std::string names;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* found) {
        const std::string path = library->dlpi_name;
        const std::string file = path.substr(path.rfind('/') + 1);
        const std::string name = file.substr(0, file.find_first_of(".-"));
        if (name == "libgomp" || name == "libomp" || name == "libiomp5") {
          std::string& list = *static_cast<std::string*>(found);
          list += (list.empty() ? "" : " and ") + name;
        }
        return 0;
      },
      &names);
  if (names.find(' ') != std::string::npos) {
    throw common::Exit(common::kFailed, "more than one OpenMP runtime is loaded: " + names +
                                            ".\nUnset LD_PRELOAD, and take -lgomp or -lomp out of LDLIBS.");
  }
  return names.empty() ? "linked statically" : names;
}
