// Classes of artifacts whose operations are the host's code, or another program's.
#pragma once

#include "syntax/project.hpp"
#include "tenet/artifact.hpp"

namespace tenet {

class Runtime;
class World;

// hosted_artifacts.cpp
// An exception becomes a refusal.
void perform_operation(const ArtifactClass& operations, Operation& operation);

// artifact_programs.cpp
// Starts the programs that `tenet.toml` names for classes that the host has not defined.
void start_artifact_programs(World& world, Runtime& runtime, Problems& problems);

}  // namespace tenet
