// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A set of the address spaces that a generic pointer can stand for.

#ifndef LLVM_SPIRV_LOWERING_ADDRESSSPACES_SPACESET_H
#define LLVM_SPIRV_LOWERING_ADDRESSSPACES_SPACESET_H

#include "Mapping/Types.h"

#include <initializer_list>

namespace spirv {

class SpaceSet {
public:
  constexpr SpaceSet() = default;
  constexpr SpaceSet(std::initializer_list<unsigned> Spaces) {
    for (unsigned Space : Spaces)
      insert(Space);
  }

  /// A space that SPIR-V does not have is never a member.
  constexpr void insert(unsigned Space) { Bits |= getBit(Space); }
  constexpr void erase(unsigned Space) { Bits &= ~getBit(Space); }
  /// Whether that added any.
  constexpr bool insert(SpaceSet Other) {
    unsigned Before = Bits;
    Bits |= Other.Bits;
    return Bits != Before;
  }

  constexpr bool contains(unsigned Space) const { return Bits & getBit(Space); }
  constexpr bool empty() const { return !Bits; }

private:
  static constexpr unsigned getBit(unsigned Space) {
    return Space <= CodeSpace ? 1U << Space : 0;
  }

  unsigned Bits = 0;
};

} // namespace spirv

#endif
