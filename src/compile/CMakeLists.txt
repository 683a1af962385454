tenet_library(compile
  SOURCES agreement.cpp assembler.cpp body_compiler.cpp builtin.cpp compiler.cpp conditions.cpp
          declaration_compiler.cpp dependencies.cpp formula_analysis.cpp formula_compiler.cpp
          guards.cpp head_compiler.cpp term_compiler.cpp type_checker.cpp type_table.cpp types.cpp
  USES tenet_syntax fmt::fmt-header-only)
