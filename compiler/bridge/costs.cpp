// Tells LLVM what our own constructs cost. A warp operation is the one instruction that it becomes, and not a call.
#include "../src/backend/workarounds/workarounds.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/LoopPass.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace redrtc {

bool mayBeFree(const User *user); // Of the workaround hoisted_else.

static bool isWarpOperation(const Function *function) {
  return function && (function->getName().starts_with("redrtc.warp.") || function->getName().starts_with("redrtc.matrix."));
}

WRAP("_ZNK4llvm19TargetTransformInfo15isLoweredToCallEPKNS_8FunctionE", bool, isLoweredToCall,
     (const TargetTransformInfo &target, const Function *function)) {
  return !isWarpOperation(function) && isLoweredToCall(target, function);
}

WRAP("_ZNK4llvm19TargetTransformInfo18getInstructionCostEPKNS_4UserENS_8ArrayRefIPKNS_5ValueEEENS0_14TargetCostKindE",
     InstructionCost, instructionCost,
     (const TargetTransformInfo &target, const User *user, ArrayRef<const Value *> operands,
      TargetTransformInfo::TargetCostKind kind)) {
  if (auto *call = dyn_cast<CallInst>(user); call && isWarpOperation(call->getCalledFunction()))
    return TargetTransformInfo::TCC_Basic;
  InstructionCost cost = instructionCost(target, user, operands, kind);
  bool hasNoLatency = kind == TargetTransformInfo::TCK_Latency && cost == TargetTransformInfo::TCC_Free;
  return hasNoLatency && !mayBeFree(user) ? TargetTransformInfo::TCC_Basic : cost;
}

// Nearly all of a kernel is in the loop of its scheduler, and whatever is hoisted out takes a register throughout.
WRAP("_ZNK4llvm11MachineLoop15isLoopInvariantERNS_12MachineInstrENS_8RegisterE", bool, isLoopInvariant,
     (const MachineLoop &loop, MachineInstr &instruction, Register ignored)) {
  return !loop.getHeader()->getName().starts_with("redrtc.scheduler") && isLoopInvariant(loop, instruction, ignored);
}

// A tiled product that steps its own pointers is reduced already. LLVM would split each into a base and an offset, as if
// a load could add two vector registers.
WRAP("_ZNK4llvm8LoopPass8skipLoopEPKNS_4LoopE", bool, skipsLoop, (const LoopPass &pass, const Loop *loop)) {
  auto isPointer = [](const PHINode &phi) { return phi.getType()->isPointerTy() && phi.getType()->getPointerAddressSpace() == 1; };
  auto isProduct = [](const Instruction &instruction) {
    const Function *callee = isa<CallInst>(instruction) ? cast<CallInst>(instruction).getCalledFunction() : nullptr;
    return callee && (callee->getName().starts_with("llvm.amdgcn.mfma") || callee->getName().starts_with("llvm.amdgcn.wmma"));
  };
  return skipsLoop(pass, loop) || (pass.getPassName() == "Loop Strength Reduction" && any_of(loop->getHeader()->phis(), isPointer) &&
                                   any_of(loop->blocks(), [&](const BasicBlock *block) { return any_of(*block, isProduct); }));
}

} // namespace redrtc
