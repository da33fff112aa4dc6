// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A strided interval: the byte offsets into an object that lie between two
// bounds and are a whole number of steps apart. One can stand for the second
// field of any element of an array:
//
//   getelementptr {ptr, ptr}, ptr %table, i64 %i, i32 1     ..., 8, 24, 40, ...

#ifndef LLVM_SPIRV_LOWERING_CALLS_POINTSTO_OFFSETS_H
#define LLVM_SPIRV_LOWERING_CALLS_POINTSTO_OFFSETS_H

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <tuple>

namespace spirv {

struct Offsets {
  /// Stands for no bound. Sums of a few of these do not overflow.
  static constexpr int64_t Far = int64_t(1) << 48;

  int64_t Low = 0, High = 0;
  /// Each offset is Phase plus a multiple of Step, which is 0 for one offset.
  int64_t Step = 0, Phase = 0;

  static Offsets any() { return {-Far, Far, 1, 0}; }
  static Offsets exactly(int64_t At) {
    return At > -Far && At < Far ? Offsets{At, At, 0, At} : any();
  }
  static Offsets multiplesOf(int64_t Step, bool MayBeNegative) {
    if (Step <= 0 || Step >= Far)
      return Step ? any() : exactly(0);
    return {MayBeNegative ? -Far : 0, Far, Step, 0};
  }

  bool isExact() const { return !Step; }
  auto key() const { return std::tuple(Low, High, Step, Phase); }

  /// Every sum of one of these and one of \p By.
  Offsets operator+(const Offsets &By) const {
    if (isExact() && By.isExact())
      return exactly(Low + By.Low);
    int64_t Common = std::gcd(Step, By.Step);
    bool NoLow = Low == -Far || By.Low == -Far;
    bool NoHigh = High == Far || By.High == Far;
    return {NoLow ? -Far : std::clamp(Low + By.Low, -Far, Far),
            NoHigh ? Far : std::clamp(High + By.High, -Far, Far), Common,
            wrap(Phase + By.Phase, Common)};
  }

  /// The least set that holds both.
  Offsets operator|(const Offsets &With) const {
    int64_t Common = std::gcd(std::gcd(Step, With.Step), Phase - With.Phase);
    if (!Common)
      return *this;
    return {std::min(Low, With.Low), std::max(High, With.High), Common,
            wrap(Phase, Common)};
  }

  /// The first offset from \p Start on. It may be above High.
  int64_t findFirstFrom(int64_t Start) const {
    Start = std::max(Start, Low);
    return isExact() ? Start : Start + wrap(Phase - Start, Step);
  }

  /// Whether \p Size bytes at one of these may share a byte with \p OtherSize
  /// bytes at one of \p Other.
  bool overlaps(int64_t Size, const Offsets &Other, int64_t OtherSize) const {
    if (High + Size <= Other.Low || Other.High + OtherSize <= Low)
      return false;
    int64_t Common = std::gcd(Step, Other.Step);
    if (!Common)
      return true;
    int64_t Ahead = wrap(Other.Phase - Phase, Common);
    return Ahead < Size || Common - Ahead < OtherSize;
  }

private:
  /// The remainder that is never negative.
  static int64_t wrap(int64_t N, int64_t By) {
    assert(By > 0 && "one offset has no step");
    return (N % By + By) % By;
  }
};

} // namespace spirv

#endif
