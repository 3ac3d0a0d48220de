# animaudit_node_modules(OPTION) stops unless Node and what package-lock.json pins are there. OPTION is what needs them.
# Configuring installs nothing and writes only into the build folder.
function(animaudit_node_modules option)
  find_program(NODE NAMES node nodejs)
  if(NOT NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
    message(FATAL_ERROR "${option} needs Node and its packages. Run `npm ci` in ${PROJECT_SOURCE_DIR}, "
                        "or configure with -D${option}=OFF.")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json)
endfunction()
