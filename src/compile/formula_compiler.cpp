#include "compile/formula_compiler.hpp"

#include <fmt/format.h>

#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet {
namespace {

static_assert(static_cast<int>(Op::Unify) - static_cast<int>(Op::Less) ==
              static_cast<int>(Relation::Unify) * shapes);

Op op_for(Relation relation) {
  if (relation == Relation::Decompose) return Op::Decompose;
  return static_cast<Op>(static_cast<int>(Op::Less) + static_cast<int>(relation) * shapes);
}

std::vector<Located> operands(const Located& formula, Connective connective) {
  std::vector<Located> result{formula};
  while (result.back().term.has(functor_of(connective))) {
    const Located pair = result.back();
    result.pop_back();
    result.push_back(pair[0]);
    result.push_back(pair[1]);
  }
  return result;
}

}  // namespace

std::vector<Located> conjuncts(const Located& formula) {
  return operands(formula, Connective::And);
}

bool is_comparison(const Term& formula) {
  return formula.is(Role::Relation) && variant<Relation>(formula) < Relation::Unify;
}

void FormulaCompiler::query(const Located& formula, std::uint8_t flags) {
  const Assembler::Nesting nesting(out_);
  const std::vector<Located> parts = conjuncts(formula);
  for (const Located& part : parts)
    single(part, &part == &parts.back() ? flags : flags & ~Instruction::Last);
}

void FormulaCompiler::marked_query(const Located& formula) {
  const std::vector<Located> parts = conjuncts(formula);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    out_.emit(Op::Mark, i, out_.code().in_frame(parts[i].term, 0));
    query(parts[i]);
  }
}

void FormulaCompiler::once(const Located& formula, Assembler::Label* otherwise,
                           std::uint8_t flags) {
  const std::vector<Located> parts = conjuncts(formula);
  // Comparisons bind nothing, so they need no place to go back to.
  if (std::ranges::all_of(parts, [](const Located& part) { return is_comparison(part.term); })) {
    for (const Located& part : parts) relation(part, otherwise);
    return;
  }
  if (otherwise == nullptr && formula.term.is(Role::Relation)) return relation(formula, nullptr);

  Assembler::Label failed;
  out_.emit_jump(Op::Try, otherwise != nullptr ? *otherwise : failed).flags = flags;
  query(formula);
  out_.emit(Op::Commit, otherwise != nullptr ? 1 : 2);
  out_.place(failed);
  if (otherwise == nullptr) out_.emit(Op::Fail);
}

void FormulaCompiler::single(const Located& formula, std::uint8_t flags) {
  const Term& term = formula.term;
  if (term.identical(words.true_atom)) return;
  if ((flags & Instruction::IsStep) == 0) out_.emit_probe(Probes::Kind::Part, formula);
  if (term.identical(words.false_atom)) {
    out_.emit(Op::Fail);
  } else if (term.is_literal()) {
    literal(formula, flags);
  } else if (term.is(Role::Relation)) {
    relation(formula, nullptr);
  } else if (term.has(functor_of(Connective::Or))) {
    disjunction(formula, flags);
  } else if (term.has(functor_of(Connective::Not))) {
    negation(formula[0]);
  } else if (term.is(Role::InternalAction)) {
    internal_action(formula, flags & Instruction::IsStep);
  } else if (term.is_variable() || term.is(Role::Decorated)) {
    reference(formula);
    out_.emit(Op::QueryTerm).flags = flags;
  } else {
    out_.emit_raise("wrong_arguments",
                    to_text(term, {.abbreviate_after = 100}) + " is not a formula");
  }
}

void FormulaCompiler::disjunction(const Located& formula, std::uint8_t flags) {
  const std::vector<Located> parts = operands(formula, Connective::Or);
  Assembler::Label done;
  for (const Located& part : std::span(parts).first(parts.size() - 1)) {
    Assembler::Label next;
    out_.emit_jump(Op::Either, next);
    query(part, flags);
    out_.emit_jump(Op::Jump, done);
    out_.place(next);
  }
  query(parts.back(), flags);
  out_.place(done);
}

void FormulaCompiler::negation(const Located& negated, Instruction::Flag if_unknown) {
  Assembler::Label holds;
  if (is_comparison(negated.term)) {
    relation(negated, &holds);
    out_.emit(Op::Fail);
  } else {
    out_.emit_jump(Op::Try, holds).flags = if_unknown;
    query(negated);
    out_.emit(Op::Refute);
  }
  out_.place(holds);
}

void FormulaCompiler::relation(const Located& formula, Assembler::Label* otherwise) {
  binary({.op = op_for(variant<Relation>(formula.term))}, formula, 0);
  if (otherwise != nullptr) otherwise->push_back(out_.here() - 1);
}

void FormulaCompiler::literal(const Located& located, std::uint8_t flags) {
  const Term& literal = located.term;
  if (!literal.annotations().is_nil()) {
    term(located[literal.arity()]);
    flags |= Instruction::Annotated;
  }
  flags |= arguments(located);
  out_.emit(Op::Query, literal.arity(), literal.functor()).flags = flags;
}

void FormulaCompiler::internal_action(const Located& call, std::uint8_t flags) {
  const Builtin* builtin = out_.resolve(call, flags);
  if (builtin == nullptr) return;
  if (in_context && builtin->has(Builtin::NotInContext)) {
    out_.report(Problem::Severity::Error, "action-in-context", call,
                fmt::format("{} cannot be used in a plan's context", builtin->name),
                "move it into the plan's body");
  }

  std::size_t arity = call.term.arity();
  if (builtin->name == ".eval") return evaluate(call);
  // It may have to pause, which only a call that can be backtracked into does.
  if (builtin->name == ".swap" && (flags & Instruction::IsStep) != 0) return once(call, nullptr);
  if (builtin->name == ".count") {
    term(call[1]);
    count(call[0]);
    out_.emit(Op::Unify);
    return;
  }
  if (builtin->run == nullptr)
    return out_.emit_raise("wrong_arguments",
                           fmt::format("{} can only be a step of a plan", builtin->name));
  if (builtin->has(Builtin::Collects) && arity == 3) {
    collect(call[1], [&] { term(call[0]); });
    term(call[2]);
    arity = 2;
  } else {
    arguments(call);
  }
  if (builtin->has(Builtin::Counts) && arity == 3) flags |= Instruction::Counting;
  if (builtin->has(Builtin::Walks)) flags |= Instruction::Walking;
  out_.emit({.op = builtin->has(Builtin::Backtracks) ? Op::Solutions : Op::Builtin,
             .flags = flags,
             .left = out_.builtins().number_of(*builtin),
             .operand = static_cast<std::int32_t>(arity)});
}

void FormulaCompiler::collect(const Located& formula, const std::function<void()>& pattern) {
  Assembler::Label done;
  out_.emit(Op::Open);
  out_.emit_jump(Op::Try, done).flags = Instruction::Aggregate;
  query(formula);
  pattern();
  out_.emit(Op::Keep);
  out_.emit(Op::Fail);
  out_.place(done);
  out_.emit(Op::Gather);
}

void FormulaCompiler::count_facts(const Term& literal, Assembler::Label& counted) {
  const Term* source = sole_source(literal.annotations());
  std::vector<Term> parts(literal.args().begin(), literal.args().end());
  if (source != nullptr) parts.insert(parts.begin(), *source);
  const auto is_simple = [](const Term& part) { return !part.is_open() || part.is_variable(); };
  if (!literal.is_literal() || literal.identical(words.true_atom) || instantiate_variables ||
      (source == nullptr && !literal.annotations().is_nil()) ||
      !std::ranges::all_of(parts, is_simple))
    return;
  counted.push_back(out_.here());
  out_.emit(Op::CountFacts, 0, literal.functor()).flags =
      source != nullptr ? Instruction::Annotated : 0;
  for (const Term& part : parts)
    out_.emit(Op::Part, 0, part.is_variable() ? Term::variable(out_.slot(part)) : part);
}

void FormulaCompiler::count(const Located& formula) {
  Assembler::Label counted;
  Assembler::Label done;
  count_facts(formula.term, counted);
  out_.emit(Op::Open).flags = Instruction::Counting;
  out_.emit_jump(Op::Try, done).flags = Instruction::Aggregate;
  query(formula);
  out_.emit(Op::Tally);
  out_.place(done);
  out_.emit(Op::Gather).flags = Instruction::Counting;
  out_.place(counted);
}

// `.eval(Answer, Formula)` binds nothing but the answer.
void FormulaCompiler::evaluate(const Located& call) {
  Assembler::Label holds;
  Assembler::Label done;
  term(call[0]);
  out_.emit_jump(Op::Try, holds);
  negation(call[1], Instruction::Aggregate);
  out_.emit(Op::Commit, 1);
  out_.emit(Op::Constant, 0, words.false_atom);
  out_.emit_jump(Op::Jump, done);
  out_.place(holds);
  out_.emit(Op::Constant, 0, words.true_atom);
  out_.place(done);
  out_.emit(Op::Unify);
}

}  // namespace tenet
