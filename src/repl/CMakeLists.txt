# The archive of libedit needs these others. Where libbsd is missing, it was built without.
tenet_find_library(EDIT_LIBRARY edit)
find_library(TINFO_LIBRARY NAMES libtinfo.a tinfo ncurses REQUIRED)
find_library(BSD_LIBRARY libbsd.a)
find_library(MD_LIBRARY libmd.a)

tenet_library(repl
  SOURCES commands.cpp conversation.cpp entry.cpp pipe.cpp repl.cpp terminal.cpp
  USES tenet_runtime ${EDIT_LIBRARY} ${TINFO_LIBRARY})
if(BSD_LIBRARY AND MD_LIBRARY)
  target_link_libraries(tenet_repl PUBLIC ${BSD_LIBRARY} ${MD_LIBRARY})
endif()
