// Interleaves chains of additions with a carry. An addition must wait for the carry of the one before, and on gfx942 and
// gfx12 that wait is an instruction. So independent additions run in rounds, which LLVM's scheduler may not mix.
#include "../src/backend/workarounds/machine_code.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

using namespace llvm;

namespace redrtc {
namespace {

constexpr unsigned CARRY_OUT = 1, CARRY_IN = 4;
// These bound the registers that it costs.
constexpr unsigned WIDTH = 6, WINDOW = 64, MOST_OPERANDS = 8;
// Fewer steps than this are left alone.
constexpr unsigned LONG = 8;

const TargetRegisterClass &classNamed(const MachineFunction &function, StringRef name) {
  const TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  return **find_if(registers.regclasses(), [&](auto *each) { return registers.getRegClassName(each) == name; });
}

class Interleaver {
  MachineRegisterInfo &values;
  const TargetInstrInfo &instructions;
  unsigned first, later, barrier;
  const TargetRegisterClass &plainCarries;
  // The instructions that come after the place at which steps are gathered.
  DenseSet<const MachineInstr *> ahead;

  bool isStep(const MachineInstr &instruction) const { return is_contained({first, later}, instruction.getOpcode()); }

  bool isPure(const MachineInstr &instruction) const {
    bool isVector = instructions.getName(instruction.getOpcode()).starts_with("V_");
    auto isVirtual = [](const MachineOperand &operand) { return !operand.isReg() || operand.getReg().isVirtual(); };
    return (isVector || instruction.isCopy() || instruction.isRegSequence()) && !instruction.isConvergent() &&
           !instruction.hasUnmodeledSideEffects() && !instruction.mayLoadOrStore() &&
           all_of(instruction.all_defs(), isVirtual) && all_of(instruction.explicit_uses(), isVirtual);
  }

  // What must move with an instruction, in order. It fails if that is a step, or needs one of this round.
  bool collect(MachineInstr &user, ArrayRef<MachineInstr *> round, SmallSetVector<MachineInstr *, 8> &moved, unsigned depth) {
    for (const MachineOperand &operand : user.all_uses()) {
      MachineInstr *source = operand.getReg().isVirtual() ? values.getVRegDef(operand.getReg()) : nullptr;
      if (is_contained(round, source))
        return false;
      if (ahead.contains(source) &&
          (isStep(*source) || !isPure(*source) || depth == MOST_OPERANDS || !collect(*source, round, moved, depth + 1)))
        return false;
    }
    moved.insert(&user);
    return moved.size() <= MOST_OPERANDS;
  }

  // `region` is run by the same lanes throughout.
  void interleave(ArrayRef<MachineInstr *> region) {
    SmallVector<MachineInstr *> steps(make_filter_range(region, [&](MachineInstr *each) { return isStep(*each); }));
    auto isThird = [&](MachineInstr *step) {
      bool hasCarry = step->getOpcode() == later && step->getOperand(CARRY_IN).isReg();
      MachineInstr *source = hasCarry ? values.getVRegDef(step->getOperand(CARRY_IN).getReg()) : nullptr;
      return source && source->getOpcode() == later;
    };
    if (count_if(steps, isThird) < LONG)
      return;
    ahead = {region.begin(), region.end()};
    size_t next = 0;
    for (MachineInstr *place : region) {
      bool isLeader = ahead.erase(place) && isStep(*place) && isPure(*place);
      next += isStep(*place);
      SmallVector<MachineInstr *> round{place};
      for (MachineInstr *step : ArrayRef(steps).drop_front(next).take_front(isLeader ? WINDOW : 0)) {
        SmallSetVector<MachineInstr *, 8> moved;
        if (round.size() == WIDTH || !ahead.contains(step) || !isPure(*step) || !collect(*step, round, moved, 0))
          continue;
        if (round.size() == 1)
          BuildMI(*place->getParent(), std::next(place->getIterator()), {}, instructions.get(barrier)).addImm(0);
        for (MachineInstr *each : moved) {
          each->moveBefore(round.front());
          each->clearKillInfo();
          ahead.erase(each);
        }
        round.push_back(step);
      }
      // A carry in VCC would need a wait of its own.
      for (MachineInstr *step : round.size() > 1 ? ArrayRef(round) : ArrayRef<MachineInstr *>())
        values.constrainRegClass(step->getOperand(CARRY_OUT).getReg(), &plainCarries);
    }
  }

public:
  Interleaver(MachineFunction &function, unsigned first, unsigned later, unsigned barrier)
      : values(function.getRegInfo()), instructions(*function.getSubtarget().getInstrInfo()), first(first), later(later),
        barrier(barrier), plainCarries(classNamed(function, function.getSubtarget().checkFeatures("+wavefrontsize32") ? "SGPR_32" : "SGPR_64")) {}

  void run(MachineBasicBlock &block, MCRegister activeLanes) {
    SmallVector<SmallVector<MachineInstr *>> regions(1);
    for (MachineInstr &instruction : block)
      if (instruction.isCall() || instruction.isInlineAsm() || instruction.hasUnmodeledSideEffects() ||
          instruction.modifiesRegister(activeLanes, values.getTargetRegisterInfo()))
        regions.emplace_back();
      else
        regions.back().push_back(&instruction);
    for (auto &region : regions)
      interleave(region);
  }
};

bool interleaveChains(MachineFunction &function) {
  static const unsigned first = opcodeNamed(function, "V_ADD_CO_U32_e64"), later = opcodeNamed(function, "V_ADDC_U32_e64"),
                        barrier = opcodeNamed(function, "SCHED_BARRIER");
  static const MCRegister activeLanes = registerNamed(function, "EXEC");
  bool changed = false;
  for (MachineBasicBlock &block : function)
    if (count_if(block, [](MachineInstr &each) { return each.getOpcode() == later; }) >= LONG) {
      Interleaver(function, first, later, barrier).run(block, activeLanes);
      changed = true;
    }
  return changed;
}

const AfterPass registered(nullptr, SILowerI1CopiesLegacyID, interleaveChains);

} // namespace
} // namespace redrtc
