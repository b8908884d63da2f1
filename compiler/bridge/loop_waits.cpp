// On gfx12 a vector instruction must wait for a scalar result. LLVM waits just before the use, and so in each turn of a
// loop for what was computed ahead of it. Given a wait before the loop, it leaves those out.
#include "../src/backend/workarounds/machine_code.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

using namespace llvm;

namespace redrtc {
namespace {

constexpr unsigned SCALAR_RESULTS = 0xfffe;

bool waitBeforeLoops(MachineFunction &function) {
  if (!function.getSubtarget().getCPU().starts_with("gfx120"))
    return false;
  static const unsigned wait = opcodeNamed(function, "S_WAITCNT_DEPCTR");
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const TargetRegisterInfo *registers = function.getSubtarget().getRegisterInfo();
  auto is = [&](StringRef unit, const MachineInstr &each) { return instructions.getName(each.getOpcode()).starts_with(unit); };
  bool changed = false;
  for (MachineBasicBlock &loop : function) {
    if (!loop.isSuccessor(&loop) || loop.pred_size() != 2)
      continue;
    MachineBasicBlock &before = **find_if(loop.predecessors(), [&](MachineBasicBlock *each) { return each != &loop; });
    auto feedsLoop = [&](const MachineInstr &source) {
      auto reads = [&](const MachineInstr &user) { return is("V_", user) && user.readsRegister(source.getOperand(0).getReg(), registers); };
      return is("S_", source) && !source.mayLoad() && source.getNumExplicitDefs() && any_of(loop, reads);
    };
    if (before.succ_size() == 1 && any_of(before, feedsLoop)) {
      BuildMI(before, before.getFirstTerminator(), {}, instructions.get(wait)).addImm(SCALAR_RESULTS);
      changed = true;
    }
  }
  return changed;
}

const AfterPass registered(nullptr, PostRAHazardRecognizerID, waitBeforeLoops);

} // namespace
} // namespace redrtc
