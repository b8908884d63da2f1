// Makes the loads and stores of tiled kernels cheaper.
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace {

constexpr unsigned GLOBAL = 1, SHARED = 3;
constexpr unsigned WIDEST_BYTES = 16, MOST_TERMS = 64, MOST_INSTRUCTIONS = 16;

// An address is as aligned as the least of the terms that it is summed from, however often a loop adds them.
Align alignmentOfTerms(Value *address, const DataLayout &layout) {
  SmallSetVector<Value *, 16> terms;
  Align least(WIDEST_BYTES);
  auto knownOf = [&](Value *term) {
    return Align(1 << std::min(computeKnownBits(term, layout).countMinTrailingZeros(), Log2_32(WIDEST_BYTES)));
  };
  terms.insert(address);
  for (unsigned next = 0; next < terms.size(); ++next) {
    Value *term = terms[next];
    auto *offset = dyn_cast<GEPOperator>(term);
    auto *sum = dyn_cast<Instruction>(term);
    SmallMapVector<Value *, APInt, 4> indices;
    APInt fixed(offset ? layout.getIndexTypeSizeInBits(term->getType()) : 1, 0);
    if (next > MOST_TERMS)
      return Align(1);
    if (offset && offset->collectOffset(layout, fixed.getBitWidth(), indices, fixed)) {
      least = commonAlignment(least, fixed.getZExtValue());
      terms.insert(offset->getPointerOperand());
      for (auto &[index, scale] : indices)
        if (scale.isOne())
          terms.insert(index);
        else
          least = commonAlignment(least, scale.getZExtValue() * knownOf(index).value());
    } else if (sum && is_contained<unsigned>({Instruction::PHI, Instruction::Add, Instruction::Sub}, sum->getOpcode())) {
      terms.insert_range(sum->operand_values());
    } else if (isa<SelectInst>(term)) {
      terms.insert_range(drop_begin(sum->operand_values()));
    } else {
      least = std::min(least, knownOf(term));
    }
  }
  return least;
}

// The block's one load, if the phis after it get the same from a load of zeros as they do from skipping it.
LoadInst *loadOrZeros(BasicBlock &block, BasicBlock &head, BasicBlock &join) {
  const DataLayout &layout = block.getDataLayout();
  DenseMap<Value *, Constant *> withZeros;
  auto constantOf = [&](Value *value) { return isa<Constant>(value) ? cast<Constant>(value) : withZeros.lookup(value); };
  LoadInst *found = nullptr;
  for (Instruction &instruction : drop_end(block)) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (load && !found && load->isSimple() && load->getPointerAddressSpace() == GLOBAL) {
      withZeros[found = load] = Constant::getNullValue(load->getType());
    } else if (load || isa<CallInst>(instruction) || !isSafeToSpeculativelyExecute(&instruction)) {
      return nullptr;
    } else if (auto operands = map_to_vector(instruction.operand_values(), constantOf); !is_contained(operands, nullptr)) {
      withZeros[&instruction] = ConstantFoldInstOperands(&instruction, operands, layout);
    }
  }
  auto isSame = [&](PHINode &phi) {
    Value *taken = phi.getIncomingValueForBlock(&block), *skipped = phi.getIncomingValueForBlock(&head);
    return taken == skipped || constantOf(taken) == skipped;
  };
  // A narrower load has little to clear.
  bool isWide = found && layout.getTypeStoreSize(found->getType()) == WIDEST_BYTES && found->getAlign() <= WIDEST_BYTES;
  return isWide && all_of(join.phis(), isSame) ? found : nullptr;
}

} // namespace

// LLVM's own analysis gives up at an offset that a loop moves back and forth.
extern "C" void redrtc_align_shared_accesses(LLVMModuleRef module) {
  for (Function &function : *unwrap(module))
    for (Instruction &access : instructions(function))
      if (isa<LoadInst, StoreInst>(access) && getLoadStoreAddressSpace(&access) == SHARED &&
          getLoadStoreAlignment(&access) < WIDEST_BYTES) {
        Align found = alignmentOfTerms(getLoadStorePointerOperand(&access), function.getDataLayout());
        setLoadStoreAlignment(&access, std::max(found, getLoadStoreAlignment(&access)));
      }
}

// `inside ? *address : 0` becomes `*(inside ? address : zeros)`, which neither parts the lanes nor clears registers.
extern "C" void redrtc_unguard_loads(LLVMModuleRef module) {
  GlobalVariable *zeros = nullptr;
  for (Function &function : *unwrap(module)) {
    Value *address = nullptr;
    for (BasicBlock &block : make_early_inc_range(function)) {
      BasicBlock *head = block.getSinglePredecessor(), *join = block.getSingleSuccessor();
      auto *branch = head ? dyn_cast<BranchInst>(head->getTerminator()) : nullptr;
      if (!branch || !join || !is_contained(successors(head), join) || hasNItemsOrMore(block, MOST_INSTRUCTIONS))
        continue;
      LoadInst *load = loadOrZeros(block, *head, *join);
      if (!load)
        continue;
      if (!zeros) {
        auto *type = ArrayType::get(Type::getInt8Ty(block.getContext()), WIDEST_BYTES);
        zeros = new GlobalVariable(*unwrap(module), type, true, GlobalValue::PrivateLinkage, Constant::getNullValue(type),
                                   "zeros", nullptr, GlobalValue::NotThreadLocal, GLOBAL);
        zeros->setAlignment(Align(WIDEST_BYTES));
      }
      // This copy keeps LLVM from computing the address again in each turn of a loop.
      if (!address) {
        IRBuilder<> start(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        Value *copy = start.CreateUnaryIntrinsic(Intrinsic::amdgcn_softwqm, start.CreatePtrToInt(zeros, start.getInt64Ty()));
        address = start.CreateIntToPtr(copy, zeros->getType());
      }
      Value *ends[] = {load->getPointerOperand(), address};
      bool isFirst = branch->getSuccessor(0) == &block;
      load->setOperand(0, IRBuilder<>(load).CreateSelect(branch->getCondition(), ends[!isFirst], ends[isFirst]));
      for (Instruction &instruction : block)
        instruction.dropUBImplyingAttrsAndMetadata();
      load->dropUnknownNonDebugMetadata();
      join->removePredecessor(head, true);
      ReplaceInstWithInst(branch, BranchInst::Create(&block));
      MergeBlockIntoPredecessor(&block);
    }
  }
}
