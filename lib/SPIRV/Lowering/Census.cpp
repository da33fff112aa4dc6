// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Census.h"
#include "Mapping/Types.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

Census::Census(const Module &M) {
  for (const Function &F : M)
    for (const BasicBlock &Block : F) {
      HasComputedGoto |= Block.hasAddressTaken();
      for (const Instruction &I : Block)
        switch (I.getOpcode()) {
        case Instruction::Call:
        case Instruction::Invoke:
          HasIndirectCall |=
              !isa<Function, InlineAsm>(cast<CallBase>(I).getCalledOperand());
          break;
        case Instruction::IndirectBr:
          HasComputedGoto = true;
          break;
        case Instruction::Unreachable:
          HasUnreachable = true;
          break;
        case Instruction::VAArg:
          HasVAArg = true;
          break;
        case Instruction::AddrSpaceCast: {
          unsigned From = cast<AddrSpaceCastInst>(I).getSrcAddressSpace();
          unsigned To = cast<AddrSpaceCastInst>(I).getDestAddressSpace();
          HasCastOfSpaceZero |= From == PrivateSpace ? To != GenericSpace
                                : To == PrivateSpace ? From != GenericSpace
                                                     : false;
          break;
        }
        default:
          break;
        }
    }
}

} // namespace spirv
