# animaudit_embed(TARGET FILE NAME) defines `std::string_view animaudit::embedded::NAME()` with the bytes of FILE, so
# that the installed program needs no data beside it. The build runs this file as a script to write the source.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${input} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(WRITE ${output} "#include <string_view>
namespace animaudit::embedded {
std::string_view ${name}() {
  static const unsigned char bytes[] = {${bytes}0};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};
}
}
")
  return()
endif()

function(animaudit_embed target file name)
  set(output ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dinput=${file} -Doutput=${output} -Dname=${name} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${output})
endfunction()
