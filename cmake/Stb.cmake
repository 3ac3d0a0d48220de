# stb is only headers everywhere but on Debian, so its code is compiled here. Neither our warnings nor our sanitizers apply.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
")
add_library(animaudit_stb STATIC ${PROJECT_BINARY_DIR}/generated/stb.c)
target_link_libraries(animaudit_stb PUBLIC stb::headers)
set_target_properties(animaudit_stb PROPERTIES COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF
                      COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/w,-w>)
