# Builds the Rive tables into TARGET, and names their keys in generated/rive_keys.hpp so that a slip does not compile.
function(animaudit_rive_tables target)
  set(tables ${PROJECT_SOURCE_DIR}/oracles/formats/rive/tables)
  foreach(table types properties android-versions features harmless)
    string(REPLACE "-" "_" name rive_${table})
    animaudit_embed(${target} ${tables}/${table}.tsv ${name})
  endforeach()

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables}/types.tsv ${tables}/properties.tsv)
  file(STRINGS ${tables}/types.tsv types REGEX "^[0-9]")
  # A type with no parent stands as its own.
  list(TRANSFORM types REPLACE "^([0-9]+\t([^\t]+)\t)\t" "\\1\\2\t" OUTPUT_VARIABLE rows)
  list(TRANSFORM rows REPLACE "^[0-9]+\t([^\t]+)\t([^\t]+)\t([01]).*" "  {Type::\\1, Type::\\2, \\3 == 1},\n")
  list(JOIN rows "" rows)
  list(TRANSFORM types REPLACE "^([0-9]+)\t([^\t]+)\t.*" "  \\2 = \\1,\n")
  list(JOIN types "" types)
  file(STRINGS ${tables}/properties.tsv keys REGEX "^[0-9]")
  list(TRANSFORM keys REPLACE "^([0-9]+)\t([^\t]+)\t([^\t]+)\t.*" "  \\2_\\3 = \\1,\n")
  list(JOIN keys "" keys)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/rive_keys.hpp CONTENT "#pragma once
#include <array>
#include <cstdint>
namespace animaudit::rive {
enum class Type : std::uint32_t {\n${types}};
enum class Key : std::uint32_t {\n${keys}};
struct TypeRow { Type type; Type parent; bool is_abstract; };
inline constexpr auto type_rows = std::to_array<TypeRow>({\n${rows}});
}
")
  target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR}/generated)
endfunction()
