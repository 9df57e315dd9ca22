#include "data.h"

#include <algorithm>
#include <cmath>

#include "common/random.h"

namespace {

// In the order of dataKinds().
enum Kind { kSigned, kPositive, kNormal, kWide, kScaled, kSkewed, kIdentity, kSpecial };

// A or B, seen as lines (rows of A, columns of B) that run along K.
struct Source {
  Kind kind;
  uint64_t seed;
  bool isB;
  int64_t lines, depth;

  // Independent streams of numbers in [0, 1). A and B share the first; the others are each one's own.
  double shared(int64_t k) const { return common::randomUniform<double>(8 * seed, k); }
  double own(int stream, int64_t index) const {
    return common::randomUniform<double>(8 * seed + (isB ? 4 : 1) + stream, index);
  }

  double at(int64_t line, int64_t k) const {
    constexpr double kPi = 3.141592653589793;
    const int64_t index = line * depth + k;
    const double uniform = own(0, index);
    const double withSign = 2 * uniform - 1;
    if (kind == kIdentity && isB) return k == line % depth ? 1 : 0;
    switch (kind) {
      case kPositive:
        return uniform;
      case kNormal:
        return std::sqrt(-2 * std::log(1 - uniform)) * std::cos(2 * kPi * own(1, index));
      case kWide:
      case kIdentity:
        return std::copysign(std::exp2(60 * own(1, index) - 30), withSign);
      case kScaled:
        return line % 7 == 6 ? 0 : withSign * std::exp2(260 * own(2, line) - 140);
      case kSkewed:
        return withSign * std::exp2((40 * shared(k) - 20) * (isB ? -1 : 1));
      case kSpecial: {
        const double chance = own(1, index) * static_cast<double>(depth);  // Under x in about x of the lines.
        if (chance < 0.02) return NAN;
        if (chance < 0.1) return std::copysign(INFINITY, withSign);
        return own(2, index) < 0.1 ? 0 : withSign;
      }
      default:
        return withSign;
    }
  }

  template <typename T>
  std::vector<T> matrix() const {
    const int64_t size = lines * depth;
    std::vector<T> values(size);
#pragma omp parallel for if (size > 100000)
    for (int64_t i = 0; i < size; ++i) {
      values[i] = static_cast<T>(isB ? at(i % lines, i / lines) : at(i / depth, i % depth));
    }
    return values;
  }
};

}  // namespace

const std::vector<std::string>& dataKinds() {
  static const std::vector<std::string> names = {"signed", "positive", "normal",   "wide",
                                                 "scaled", "skewed",   "identity", "special"};
  return names;
}

template <typename T>
Inputs<T>::Inputs(gemm::Shape shape, const std::string& kind, uint64_t seed) : shape(shape) {
  const auto& names = dataKinds();
  const auto number = static_cast<Kind>(std::find(names.begin(), names.end(), kind) - names.begin());
  a = Source{number, seed, false, shape.m, shape.k}.matrix<T>();
  b = Source{number, seed, true, shape.n, shape.k}.matrix<T>();
}

template struct Inputs<float>;
template struct Inputs<double>;

gemm::Shape randomShape(uint64_t seed, uint64_t index, int64_t longest) {
  const auto side = [&](uint64_t which) {
    const double octaves = common::randomUniform<double>(seed, 3 * index + which);
    return static_cast<int64_t>(std::pow(static_cast<double>(longest + 1), octaves));
  };
  return {side(0), side(1), side(2)};
}
