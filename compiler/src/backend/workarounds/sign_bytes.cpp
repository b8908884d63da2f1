// LLVM traces where each byte of a value comes from, to build v_perm and v_dot4. It takes the bytes that an arithmetic
// shift fills with the sign for zeros, or for bytes of the shifted value. Behind another shift, a mask or a v_perm, it
// takes the zeros of a logical shift for such bytes too. These values are left to plain instructions.
#include "combines.h"
#include "selection.h"

using namespace llvm;

namespace redrtc {
namespace {

// More steps than LLVM's two tracers take together.
constexpr unsigned deepest = 14;

// `isUnchecked` says that LLVM's second tracer has taken over, which lets a byte's number pass the end of its value.
bool isMistraced(SelectionDAG &dag, SDValue value, unsigned byte, unsigned depth = 0, bool isUnchecked = false) {
  unsigned width = value.getValueSizeInBits() / 8;
  if (depth == deepest || value.getValueType().isVector() || byte >= width)
    return false;
  auto follow = [&](unsigned operand, unsigned from) {
    bool handsOver = is_contained({ISD::SRA, ISD::SRL, ISD::AND}, value.getOpcode()) || value->isTargetOpcode();
    return isMistraced(dag, value.getOperand(operand), from, depth + 1, isUnchecked || handsOver);
  };
  auto *constant = value.getNumOperands() > 1 ? dyn_cast<ConstantSDNode>(value->ops().back().get()) : nullptr;
  bool movesBytes = constant && constant->getLimitedValue() % 8 == 0;
  unsigned distance = movesBytes ? constant->getLimitedValue(8 * width) / 8 : 0;
  switch (value.getOpcode()) {
  case ISD::SRA:
    return movesBytes && (byte + distance >= width || follow(0, byte + distance));
  case ISD::SRL:
    return movesBytes && (byte + distance >= width ? isUnchecked : follow(0, byte + distance));
  case ISD::SHL:
    return movesBytes && byte >= distance && follow(0, byte - distance);
  case ISD::FSHR:
    return movesBytes && follow(byte + distance < width, (byte + distance) % width);
  case ISD::BSWAP:
    return follow(0, width - 1 - byte);
  case ISD::OR:
    return follow(0, byte) || follow(1, byte);
  case ISD::AND:
    return constant && constant->getAPIntValue().extractBitsAsZExtValue(8, 8 * byte) && follow(0, byte);
  case ISD::TRUNCATE:
  case ISD::ANY_EXTEND:
  case ISD::ZERO_EXTEND:
  case ISD::SIGN_EXTEND:
  case ISD::SIGN_EXTEND_INREG:
  case ISD::AssertZext:
  case ISD::AssertSext:
  case ISD::BITCAST:
    return follow(0, byte);
  default:
    if (!constant || !isTargetNode(dag, *value.getNode(), "AMDGPUISD::PERM"))
      return false;
    uint8_t selector = constant->getZExtValue() >> 8 * byte;
    return selector < 8 && follow(selector < 4, selector % 4);
  }
}

bool permutesFill(SelectionDAG &dag, SDNode &node, SDValue) {
  return node.getValueType(0) == MVT::i32 &&
         any_of(seq(4u), [&](unsigned byte) { return isMistraced(dag, SDValue(&node, 0), byte); });
}

// Whether a factor of one of the last four terms is such a byte.
bool multipliesFill(SelectionDAG &dag, SDValue value, unsigned terms = 4) {
  if (value.getOpcode() == ISD::ADD)
    return terms && any_of(value->op_values(), [&](SDValue term) { return multipliesFill(dag, term, terms - 1); });
  return (value.getOpcode() == ISD::MUL || value->isTargetOpcode()) && value.getNumOperands() == 2 &&
         any_of(value->op_values(), [&](SDValue factor) {
           return factor.getValueType().isScalarInteger() && isMistraced(dag, factor, 0);
         });
}

bool isDotOfFill(SelectionDAG &dag, SDNode &sum, SDValue replacement) {
  return replacement.getOpcode() == ISD::INTRINSIC_WO_CHAIN && multipliesFill(dag, SDValue(&sum, 0));
}

const CombineCheck checks[] = {{"sign_bytes", ISD::OR, permutesFill},
                               {"sign_bytes", ISD::FSHR, permutesFill},
                               {"sign_bytes", ISD::ADD, isDotOfFill}};

} // namespace
} // namespace redrtc
