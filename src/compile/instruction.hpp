#pragma once

#include "term/term.hpp"

namespace tenet {

enum class Op : std::uint8_t {
#define TENET_OP(name, method) name,
#include "compile/opcodes.def"
#undef TENET_OP
  Exit,  // Leaves the VM.
};

// Where the operands of arithmetic or a comparison are. It is added to the instruction's `Op`. A
// result is on top of the stack, where arithmetic or `Number` has just put it.
enum class Shape : std::uint8_t {
  Any,
  SlotSlot,
  SlotNumber,
  SlotResult,
  ResultSlot,
  ResultNumber,
  StackResult
};
inline constexpr int shapes = 7;

// opcodes.def says what each instruction makes of these fields.
struct Instruction {
  enum Flag : std::uint8_t {
    Last = 1,       // Nothing follows in this rule or plan.
    Qualified = 2,  // An argument may be in a namespace, and so not match a plain variable.
    Annotated = 4,  // Its literal may have annotations.
    Live = 8,       // The query of a `for`, which sees facts that the loop appends.
    IsStep = 16,    // A builtin that is a whole step, and so may suspend its intention.
    Reversed = 32,
    Fresh = 64,
    Keep = 64,
    Counting = 64,
    Atomic = 64,
    Watched = 128,  // Has a goal condition or a `while` condition.
    First = 128,
    Walking = 128,
    // What a `Try` makes of a formula that is unknown. With none of these it counts as false.
    Asks = 32,        // The step waits for the refresh.
    Negation = 64,    // Its negation is unknown too.
    Aggregate = 128,  // What is known is all that counts.
  };
  static constexpr std::uint16_t stack = 0xFFFF;

  bool has(Flag flag) const { return (flags & flag) != 0; }

  Op op = Op::Exit;
  std::uint8_t flags = 0;
  std::uint16_t left = stack;
  std::int32_t operand = 0;  // A slot, a count, or a jump.
  Term constant{};           // Or `right`; none for the stack.
};

}  // namespace tenet
