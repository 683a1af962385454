#include "term/sharing.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <mutex>

#include "term/collection.hpp"
#include "term/hash.hpp"
#include "term/rewrite.hpp"

namespace tenet {
namespace {

// The parts are permanent already, so equal ones are identical.
struct Constant {
  struct Hash {
    std::size_t operator()(const Constant& constant) const {
      const Term& value = constant.term;
      if (value.is_string()) return hash_text(value.text());
      std::uint64_t combined = value.is_cons() ? 0 : value.functor().bits();
      for (const Term& part : value.parts()) combined = mix_hash(combined, part.bits());
      return combined;
    }
  };

  bool operator==(const Constant& other) const {
    if (term.tag() != other.term.tag()) return false;
    if (term.is_string()) return term.text() == other.term.text();
    return (term.is_cons() || term.has(other.term.functor())) &&
           std::ranges::equal(term.parts(), other.term.parts(), &Term::identical);
  }

  Term term;
  const Object* for_leak_checkers = term.object();  // They cannot follow a tagged pointer.
};

struct MakingPermanent : RewritePolicy {
  static bool affects(const Term& term) { return !term.is_permanent() && !term.is_symbol(); }
  static void finish(Term& compound, Quoting /*quoting*/) { compound = replace(compound); }

  static Term replace(const Term& term) {
    static std::mutex mutex;
    // Never destroyed, since terms in static storage may outlive any order of destruction.
    static auto* const constants = new boost::unordered_flat_set<Constant, Constant::Hash>;
    const std::scoped_lock lock(mutex);
    const auto [constant, is_new] = constants->insert({term});
    if (is_new) term.object()->references = 0;
    return constant->term;
  }
};

bool is_owned(const Term& term) {
  return term.is_counted() && !term.is_symbol() && term.object()->references > 0;
}

}  // namespace

Term permanent(const Term& term) { return rewrite(term, MakingPermanent()); }

void share_slowly(const Term& term) {
  struct Visit {
    const Term* term;
    bool is_within_shared;
  };
  Stack<Visit, 16> pending;
  for (Visit visit{&term, false};; visit = pending.pop()) {
    const Term& next = *visit.term;
    if (is_owned(next)) {
      std::int32_t& count = next.object()->references;
      const bool is_mutable = (next.flags() & Term::Mutable) != 0;
      const bool is_shared = !is_mutable && (visit.is_within_shared || count > 1);
      if (is_shared) count = -count;
      const auto add = [&](const Term& part) {
        if (is_owned(part)) pending.push({&part, is_shared});
      };
      if (next.has_parts()) {
        for (const Term& part : next.parts()) add(part);
      } else if (next.is_collection()) {
        for (const auto& [key, value] : next.collection().entries) {
          add(key);
          add(value);
        }
        for (const Term& item : next.collection().items) add(item);
      }
    }
    if (pending.empty()) return;
  }
}

}  // namespace tenet
