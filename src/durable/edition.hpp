// One version of an agent's program, as a store knows it.
#pragma once

#include "durable/form.hpp"
#include "world/keeper.hpp"

namespace tenet::durable {

// What an edit has to be compared with.
struct Manifest {
  void describe(Form& form);

  std::vector<Digest> beliefs;  // Initial facts and rules, in order.
  std::vector<Digest> goals;
};

class Edition {
 public:
  // `prototype` has the plans and the options.
  Edition(const Keeper::Design& design, const Agent& prototype);

  // Code is named by its text and its file, so an edit elsewhere leaves the name alone. Nothing, if
  // it is not this program's.
  std::optional<Digest> id_of(const Code& code);
  std::shared_ptr<const Code> find(Digest code);
  const Manifest& manifest();
  bool shares_beliefs() const {
    return program.declarations &&
           std::ranges::any_of(program.declarations->beliefs, &BeliefDeclaration::shared);
  }
  // Every file that it was read from.
  std::vector<std::shared_ptr<const SourceFile>> files() const;

  const Program program;
  const std::shared_ptr<PlanLibrary> plans;
  const AgentOptions options;
  const std::shared_ptr<const Catalog> catalog;  // Null without declarations.
  // It changes with any file of the program, or with the project's entry for it.
  std::int64_t id = 0;

  // Its name in the project; or the source that `.create_agent` asked for, and where.
  const std::string entry;
  const bool is_listed;
  const Span from;

 private:
  void name_code();
  void name(const std::shared_ptr<const Code>& code);

  boost::unordered_flat_map<const Code*, Digest> ids_;
  boost::unordered_flat_map<Digest, std::shared_ptr<const Code>> code_;
  std::optional<Manifest> manifest_;
};

// As a manifest has it.
Digest digest_of_fact(const Term& fact);

}  // namespace tenet::durable
