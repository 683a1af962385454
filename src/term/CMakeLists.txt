tenet_library(term
  SOURCES arithmetic.cpp bindings.cpp code.cpp collection.cpp hash.cpp list.cpp literal.cpp
          memory.cpp number_sort.cpp order.cpp print.cpp symbol_table.cpp term.cpp unify.cpp
  USES Boost::headers)
