#include "artifacts.hpp"

#include <iostream>

namespace tenet::python {
namespace {

std::vector<Literal> literals_in(const Value& list) {
  std::vector<Literal> literals;
  for (const Value& each : list.list()) literals.push_back(each.literal());
  return literals;
}

// The handler returns `reply(Signals, Ending)`.
void operate(py::handle key, Operation& operation) {
  Invocation call(operation.agent,
                  {operation.name, operation.artifact, operation.arguments,
                   List(operation.facts.begin(), operation.facts.end()), Variable()});
  invoke(key, call);
  const Literal& reply = call.arguments.back().literal();
  const Literal& ending = reply[1].literal();
  operation.signals = literals_in(reply[0]);
  if (ending.name == "waits") return operation.wait();
  if (ending.name == "refused")
    return operation.refuse(ending[0].string(),
                            ending.arguments.size() > 1 ? std::optional(ending[1]) : std::nullopt);
  operation.arguments = ending[0].list();
  operation.facts = literals_in(ending[1]);
  operation.takes = std::chrono::microseconds(static_cast<std::int64_t>(ending[2].number()));
}

}  // namespace

ArtifactClass artifact_class_under(const std::string& key, const std::vector<std::string>& names) {
  ArtifactClass operations;
  for (const std::string& name : names)
    operations[name] = [kept = lasting_key(key)](Operation& operation) {
      operate(kept, operation);
    };
  return operations;
}

int serve_python_artifact(const std::vector<std::string>& names, const py::dict& handlers) {
  Visit visit(handlers);
  // After `sys.exit` in an operation, the requests end.
  visit.on_pending = [] { std::cin.setstate(std::ios::eofbit); };
  const ArtifactClass operations = artifact_class_under("artifact", names);
  visit.release_gil();
  const int status = serve_artifact(operations);
  visit.raise_pending();
  return status;
}

}  // namespace tenet::python
