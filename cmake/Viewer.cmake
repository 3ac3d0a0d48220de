# animaudit_viewer(TARGET) bundles reports/viewer with its npm libraries, and builds the result into TARGET.
function(animaudit_viewer target)
  target_compile_definitions(${target} PRIVATE ANIMAUDIT_VIEWER=$<BOOL:${ANIMAUDIT_VIEWER}>)
  if(NOT ANIMAUDIT_VIEWER)
    return()
  endif()
  animaudit_node_modules(ANIMAUDIT_VIEWER)
  set(folder ${PROJECT_BINARY_DIR}/viewer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reports/viewer/*)
  set(bundles page.html app.js plots.js scene.js rive.js lottie.js)
  list(TRANSFORM bundles PREPEND ${folder}/)
  # The script leaves a bundle alone if it is unchanged, so that only the changed ones are compiled again.
  add_custom_command(OUTPUT ${bundles} ${folder}/NOTICES VERBATIM
    COMMAND ${NODE} tools/bundle-viewer.js ${folder}
    DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/tools/bundle-viewer.js ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  foreach(bundle ${bundles})
    cmake_path(GET bundle STEM name)
    animaudit_embed(${target} ${bundle} viewer_${name})
  endforeach()
  install(FILES ${folder}/NOTICES DESTINATION ${CMAKE_INSTALL_DOCDIR})
endfunction()
