// The characters of a gesture project that no bundle was made from.

#include "checks/project.hpp"
#include "oracles/gesture/bundle.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

constexpr std::string_view manifest_name = "manifest.json";

/// Only in a project that is searched whole, since otherwise the character's bundle may lie outside the search.
bool is_character_manifest(const SearchEntry& seen) {
  constexpr std::size_t manifest_head = 65'536;
  if (seen.is_folder() || path::file_name(seen.path) != manifest_name) return false;
  const std::string characters = path::parent(path::parent(seen.identity));
  return path::file_name(characters) == "characters" && seen.searched.contains(path::parent(characters)) &&
         io::peek_text(seen.source, seen.path, manifest_head).find("\"group_map\"") != std::string::npos;
}

class CharacterSurvey final : public Survey {
 public:
  explicit CharacterSurvey(const std::vector<std::string>& manifests) : characters_{manifests} {
    for (const std::string& manifest : manifests) observed_[manifest].content = true;
  }

  io::Observations observed() const override { return observed_; }

  /// The manifests that a bundle was made from.
  Json note(const FoundFile& found, const LoadedFile& /*file*/, const io::Observations& read) override {
    Json manifests;
    for (const auto& [path, asked] : read)
      if (found.format == &gesture::format && asked.content && path::file_name(path) == manifest_name)
        manifests.push_back(path);
    return manifests;
  }

  Views finish(Notes& notes) override {
    if (characters_.manifests.empty()) return {};
    const auto is_bundle = [](const FoundFile& found) { return found.format == &gesture::format; };
    notes.for_each(is_bundle, [&](const Json& note) {
      for (const Json& manifest : note) std::erase(characters_.manifests, manifest.get<std::string>());
    });
    return characters_.manifests.empty() ? Views{} : Views{View::of(characters_)};
  }

 private:
  checks::BundlelessCharacters characters_;
  io::Observations observed_;
};

}  // namespace

const SurveyKind character_survey{
    .make = [](const Workspace&, const Discovery&, const std::vector<std::string>& sighted) -> std::unique_ptr<Survey> {
      return std::make_unique<CharacterSurvey>(sighted);
    },
    .looks_for = is_character_manifest};

}  // namespace animaudit::runner
