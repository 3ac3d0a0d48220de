# Loading Debian's libraries takes longer than the audit of a small file. These steps halve that time.

# Each library costs a tenth of a millisecond or more. Those that decode pictures and fonts stay shared, for their
# security updates. An archive that is linked first leaves nothing for its shared twin to give, and Debian's linker then
# drops that.
set(linked_archives "")
if(LINUX AND NOT ANIMAUDIT_SANITIZE)
  foreach(name csv draco lz4 lzma pugixml re2 tree-sitter utf8proc uv yaml yaml-cpp zstd)
    find_library(${name}_ARCHIVE NAMES lib${name}.a lib${name}_a.a)
    file(GLOB licence /usr/share/doc/lib${name}-dev/copyright /usr/share/doc/lib${name}1-dev/copyright)
    if(${name}_ARCHIVE AND licence)
      list(APPEND linked_archives ${${name}_ARCHIVE})
      install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME NOTICES-${name})
    endif()
  endforeach()
endif()

if(LINUX AND hwy_VERSION VERSION_EQUAL 1.0.3 AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set_source_files_properties(oracles/io/highway_targets.cpp PROPERTIES COMPILE_DEFINITIONS ANIMAUDIT_OWN_TARGETS=1)
endif()
