// The hidden arguments follow the kernel's own. Instruction selection adds that distance to a load's offset only within one
// block, and elsewhere keeps a second pointer.
#include "../src/backend/workarounds/machine_code.h"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

using namespace llvm;

namespace redrtc {
namespace {

constexpr unsigned BASE = 1, OFFSET = 2;
// Far below what the field holds on any chip.
constexpr uint64_t MOST_BYTES = 1 << 16;

MachineInstr &sourceOf(const MachineOperand &operand, const MachineRegisterInfo &values) {
  MachineInstr &source = *values.getVRegDef(operand.getReg());
  return source.isFullCopy() && source.getOperand(1).getReg().isVirtual() ? sourceOf(source.getOperand(1), values) : source;
}

bool foldOffsets(MachineFunction &function) {
  static const unsigned sums[] = {opcodeNamed(function, "S_ADD_U64"), opcodeNamed(function, "S_ADD_U64_PSEUDO")},
                        constant = opcodeNamed(function, "S_MOV_B64");
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  MachineRegisterInfo &values = function.getRegInfo();
  auto isWhole = [](const MachineOperand &it) { return it.isReg() && it.getReg().isVirtual() && !it.getSubReg(); };
  bool changed = false;
  for (MachineBasicBlock &block : function)
    for (MachineInstr &load : block) {
      StringRef name = load.mayLoad() ? instructions.getName(load.getOpcode()) : "";
      if (!name.starts_with("S_LOAD_DWORD") || !name.ends_with("_IMM") || name.contains("SGPR") || !isWhole(load.getOperand(BASE)))
        continue;
      MachineInstr &sum = sourceOf(load.getOperand(BASE), values);
      if (!is_contained(sums, sum.getOpcode()) || !isWhole(sum.getOperand(1)) || !isWhole(sum.getOperand(2)))
        continue;
      MachineInstr &start = sourceOf(sum.getOperand(1), values), &distance = sourceOf(sum.getOperand(2), values);
      if (!start.isFullCopy() || !values.isLiveIn(start.getOperand(1).getReg()) || !start.getParent()->isEntryBlock() ||
          distance.getOpcode() != constant || !distance.getOperand(1).isImm())
        continue;
      uint64_t added = distance.getOperand(1).getImm(), offset = load.getOperand(OFFSET).getImm();
      Register base = start.getOperand(0).getReg();
      if (added >= MOST_BYTES || offset >= MOST_BYTES || added % 4 ||
          !values.constrainRegClass(base, values.getRegClass(load.getOperand(BASE).getReg())))
        continue;
      load.getOperand(BASE).setReg(base);
      load.getOperand(OFFSET).setImm(offset + added);
      values.clearKillFlags(base);
      changed = true;
    }
  return changed;
}

const AfterPass registered(nullptr, SILowerI1CopiesLegacyID, foldOffsets);

} // namespace
} // namespace redrtc
