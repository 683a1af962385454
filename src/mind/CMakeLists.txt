tenet_library(mind
  SOURCES belief_table.cpp call.cpp chains.cpp cycle.cpp execution.cpp failure.cpp footprint.cpp
          forks.cpp goals.cpp intentions.cpp library.cpp machine.cpp mail.cpp names.cpp
          plan_library.cpp revision.cpp scopes.cpp waiting.cpp watches.cpp
  USES tenet_compile)
