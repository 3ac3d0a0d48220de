# CPack runs this before it packs. The tarball gets every library but the C library's own, each with its licence.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(root ${CPACK_TEMPORARY_DIRECTORY})
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/animaudit RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
file(MAKE_DIRECTORY ${root}/lib/animaudit ${root}/share/doc/animaudit/libraries)
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2.1) # Debian's notices refer to these texts.
  file(COPY_FILE /usr/share/common-licenses/${licence} ${root}/share/doc/animaudit/libraries/${licence})
endforeach()
foreach(library ${libraries})
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${root}/lib/animaudit/${name})

  cmake_path(GET real FILENAME real_name)
  execute_process(COMMAND dpkg-query --search */${real_name} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${root}/share/doc/animaudit/libraries/${package})
  else()
    message(WARNING "No licence was found for ${name}; add it before the tarball is passed on.")
  endif()
endforeach()
