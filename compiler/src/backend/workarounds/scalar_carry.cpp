// The scalar unit takes a carry from a lane mask by asking whether any bit is set. A mask that was inverted has the
// bits of the inactive lanes set too, so those are cleared first.
#include "machine_code.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

using namespace llvm;

namespace redrtc {
namespace {

constexpr unsigned CARRY_IN = 4;

// A vector instruction clears the bits of inactive lanes, and a scalar carry has all bits or none.
bool isExact(const MachineInstr &source, const MachineRegisterInfo &values, const TargetInstrInfo &instructions) {
  if (source.isFullCopy() && source.getOperand(1).getReg().isVirtual())
    return isExact(*values.getVRegDef(source.getOperand(1).getReg()), values, instructions);
  StringRef name = instructions.getName(source.getOpcode());
  return name.starts_with("V_") ||
         is_contained({"S_UADDO_PSEUDO", "S_USUBO_PSEUDO", "S_ADD_CO_PSEUDO", "S_SUB_CO_PSEUDO"}, name);
}

bool maskCarries(MachineFunction &function) {
  static const unsigned add = opcodeNamed(function, "S_ADD_CO_PSEUDO"),
                        subtract = opcodeNamed(function, "S_SUB_CO_PSEUDO"),
                        ands[] = {opcodeNamed(function, "S_AND_B32"), opcodeNamed(function, "S_AND_B64")};
  static const MCRegister activeLanes[] = {registerNamed(function, "EXEC_LO"), registerNamed(function, "EXEC")};
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  MachineRegisterInfo &values = function.getRegInfo();
  bool changed = false;
  for (MachineBasicBlock &block : function)
    for (MachineInstr &user : block) {
      if (user.getOpcode() != add && user.getOpcode() != subtract)
        continue;
      MachineOperand &carry = user.getOperand(CARRY_IN);
      if (!carry.isReg() || isExact(*values.getVRegDef(carry.getReg()), values, instructions))
        continue;
      bool isWide = values.getTargetRegisterInfo()->getRegSizeInBits(carry.getReg(), values) == 64;
      Register masked = values.cloneVirtualRegister(carry.getReg());
      MachineInstr *mask = BuildMI(block, user, user.getDebugLoc(), instructions.get(ands[isWide]), masked)
                               .add(carry)
                               .addReg(activeLanes[isWide]);
      // That is the flag, which the addition sets anew.
      mask->implicit_operands().begin()->setIsDead();
      carry.setReg(masked);
      changed = true;
    }
  return changed;
}

const AfterPass registered("scalar_carry", SILowerI1CopiesLegacyID, maskCarries);

} // namespace
} // namespace redrtc
