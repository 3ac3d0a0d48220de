#pragma once

#include <map>
#include <stdexcept>

#include "fixtures/pet.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {

using fixtures::insert_before;
using fixtures::nth;
using fixtures::pet;
using fixtures::to_riv;
using rive::Key;
using rive::Type;

inline constexpr const char* raw_pet = "app/src/main/res/raw/pet.riv";

/// The pet after `change(file)`.
template <class Change>
std::string pet_with(Change change) {
  rive::File file = pet();
  change(file);
  return to_riv(file);
}

inline std::string pet_renaming(std::string_view from, std::string_view to) {
  return pet_with([&](rive::File& file) { fixtures::rename(file, from, to); });
}

/// They take the ids from 6 on.
inline void add_components(rive::File& file, const std::vector<rive::Object>& components) {
  insert_before(file, nth(file, Type::LinearAnimation), components);
}

inline void add_asset(rive::File& file, Type type, std::string_view name, const std::string& bytes = {}) {
  insert_before(file, nth(file, Type::ViewModel),
                {{type, {{Key::Asset_name, name}, {Key::FileAsset_assetId, 7}}},
                 {Type::FileAssetContents, {{Key::FileAssetContents_bytes, bytes}}}});
}

/// With the text run `label`, set in DejaVu Sans, which has Greek and no Chinese.
inline std::string pet_saying(std::string_view words) {
  return pet_with([&](rive::File& file) {
    add_asset(file, Type::FontAsset, "DejaVu", read_bytes("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));
    add_components(file, {{Type::Text},
                          {Type::TextStylePaint, {{Key::Component_parentId, 6}, {Key::TextStyle_fontAssetId, 0}}},
                          {Type::TextValueRun,
                           {{Key::Component_name, "label"},
                            {Key::Component_parentId, 6},
                            {Key::TextValueRun_styleId, 7},
                            {Key::TextValueRun_text, words}}}});
  });
}

/// Runs another program in the project, and throws unless it succeeds.
inline void run_tool(const Project& project, const Names& command, const std::string& folder = ".") {
  const Finished done = run_process(command, project.path(folder));
  if (done.status != 0) throw std::runtime_error(command.front() + " failed: " + done.out + done.err);
}

/// A ZIP archive of those members.
inline void write_package(const Project& project, const std::string& name,
                          const std::map<std::string, std::string>& members) {
  const Scratch staging;
  for (const auto& [member, bytes] : members) staging.write(member, bytes);
  run_process({"zip", "-qr", "out.zip", "."}, staging.root());
  project.write(name, staging.read("out.zip"));
}

}  // namespace animaudit::test
