tenet_library(replay
  SOURCES chronicle.cpp comparison.cpp decisions.cpp edited.cpp encoding.cpp history.cpp
          lockstep.cpp lookout.cpp outside.cpp player.cpp recorder.cpp recording.cpp replay.cpp rerun.cpp
          scales.cpp search.cpp stored_rows.cpp time_machine.cpp
  USES tenet_cluster tenet_runtime tenet_why)
