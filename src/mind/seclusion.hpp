// A world in which whatever an agent asks for goes nowhere.
#pragma once

#include "mind/society.hpp"
#include "term/error.hpp"

namespace tenet {

// What `Society` has to be given before the rest of a `Seclusion` is made.
struct Loan {
  Loan(const Society& lender, HostCode* host_code) {
    commons.clock = lender.clock;
    commons.clock.is_real = false;
    commons.limits = lender.limits;
    commons.compiler = {std::shared_ptr<void>(), lender.compiler};  // The real world owns it.
    commons.has_environment = true;
    commons.host = host_code;
    commons.planner = lender.planner;
  }

  Commons commons;
  SpareIntentions spares;
};

class Seclusion : protected Loan, public Society {
 public:
  void print(std::string /*text*/, bool /*with_prefix*/, bool /*ends_line*/) override {}
  void report(Problem /*problem*/) override {}
  void write_file(std::string /*path*/, std::string /*text*/) override {}
  bool request_action(std::uint64_t /*id*/, Term /*action*/) override { return false; }
  void request_errand(std::uint64_t /*id*/, Term /*action*/,
                      std::shared_ptr<const Errand> /*errand*/) override {}
  void ask_approval(std::uint64_t /*id*/, Term /*action*/) override {}
  void cancel_action(std::uint64_t /*id*/) override {}
  EntryId trace(TraceEntry /*entry*/) override { return 0; }
  bool send(const Term& /*receiver*/, Message&& /*message*/) override { return false; }
  void broadcast(const Message& /*message*/) override {}
  bool has_agent(const Term& /*name*/) const override { return false; }
  Term agent_names() const override { return Term::nil(); }
  Term create_agent(const Term& name, const std::string& /*source*/,
                    const Span& /*from*/) override {
    return name;
  }
  Term clone_agent(const Term& name, std::uint64_t /*cloning*/) override { return name; }
  bool kill_agent(const Term& name, double /*delay_ms*/) override { return has_agent(name); }
  void stop(double /*delay_ms*/, int /*exit_status*/) override {}
  void offer_service(const std::string& /*service*/, bool /*offered*/) override {}
  void subscribe(const std::string& /*service*/) override {}
  Term providers(const std::string& /*service*/) const override { return Term::nil(); }
  Loader& loader() override { throw StepError("internal_action", "no source can be read here"); }
  void await_turn() override {}

 protected:
  Seclusion(const Society& lender, HostCode* host_code)
      : Loan(lender, host_code), Society(commons, spares) {}
  ~Seclusion() = default;
};

}  // namespace tenet
