// Classes of artifacts whose operations are those of tenet/artifact.
#pragma once

#include "callbacks.hpp"

namespace tenet::python {

// Each operation calls the handler under `key`.
ArtifactClass artifact_class_under(const std::string& key, const std::vector<std::string>& names);
// The handler is under "artifact".
int serve_python_artifact(const std::vector<std::string>& names, const py::dict& handlers);

}  // namespace tenet::python
