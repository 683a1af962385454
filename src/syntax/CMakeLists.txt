include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
tenet_embed(${CMAKE_CURRENT_BINARY_DIR}/bundled_sources.inc ${PROJECT_SOURCE_DIR}/lib *.asl)

tenet_library(syntax
  SOURCES bundled.cpp clause.cpp diagnostic.cpp lexer.cpp loader.cpp locate.cpp parse.cpp parser.cpp
          parser_bodies.cpp parser_clauses.cpp parser_declarations.cpp parser_errors.cpp
          parser_formulas.cpp parser_plans.cpp parser_terms.cpp patterns.cpp plain_data.cpp
          project.cpp project_settings.cpp reporter.cpp source.cpp unit_reader.cpp
  USES tenet_term tenet_reconsider ${tenet_fmt})
target_include_directories(tenet_syntax PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
