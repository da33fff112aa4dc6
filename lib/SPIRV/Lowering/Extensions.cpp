// Passes that only vendor extensions need.

#include "Lowering/Passes.h"

namespace spirv {

void lowerForExtensions(LoweringContext &) {}

} // namespace spirv
