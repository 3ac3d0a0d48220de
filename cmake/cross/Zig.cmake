# A toolchain file: Zig's Clang builds for ANIMAUDIT_TARGET, with the C and C++ libraries that it carries.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ANIMAUDIT_TARGET ANIMAUDIT_ZIG ANIMAUDIT_TOOLS)
string(REGEX MATCH "^[a-z]+" system ${ANIMAUDIT_TARGET})
string(REGEX MATCH "[^-]+$" CMAKE_SYSTEM_PROCESSOR ${ANIMAUDIT_TARGET})

if(system STREQUAL "linux")
  set(CMAKE_SYSTEM_NAME Linux)
  set(triple linux-musl) # linked statically, so that it runs on any distribution
elseif(system STREQUAL "macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(triple macos.11.0-none)
  set(CMAKE_INSTALL_NAME_TOOL false) # CMake asks for one, and only shared libraries need it
else()
  set(CMAKE_SYSTEM_NAME Windows)
  set(triple windows-gnu)
endif()
set(flags "-target ${CMAKE_SYSTEM_PROCESSOR}-${triple} -g0 -fno-sanitize=undefined -ffunction-sections -fdata-sections")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Any x86-64 runs the program. This only lets the kernels that are chosen at run time use AVX-512.
  set(wide_vectors -mcpu=x86_64+evex512)
endif()

# CMake, ccache and OpenSSL's makefile each want a tool to be one file.
function(zig_tool variable name)
  file(CONFIGURE OUTPUT ${ANIMAUDIT_TOOLS}/${name} CONTENT "#!/bin/sh\nexec '${ANIMAUDIT_ZIG}' ${name} ${ARGN} \"$@\"\n" @ONLY)
  file(CHMOD ${ANIMAUDIT_TOOLS}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${ANIMAUDIT_TOOLS}/${name} CACHE FILEPATH "")
endfunction()
zig_tool(CMAKE_C_COMPILER cc ${flags})
zig_tool(CMAKE_CXX_COMPILER c++ "${flags} ${wide_vectors}")
zig_tool(CMAKE_AR ar)
zig_tool(CMAKE_RANLIB ranlib)
set(CMAKE_RC_COMPILER false CACHE FILEPATH "") # there are no resources to compile
