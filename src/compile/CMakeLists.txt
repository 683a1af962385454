tenet_library(compile
  SOURCES assembler.cpp body_compiler.cpp builtin.cpp compiler.cpp formula_compiler.cpp
          head_compiler.cpp term_compiler.cpp
  USES tenet_syntax fmt::fmt-header-only)
