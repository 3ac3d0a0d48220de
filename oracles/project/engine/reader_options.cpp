#include "oracles/project/engine/reader_options.hpp"

#include <algorithm>
#include <mutex>

#include "oracles/formats.hpp"
#include "oracles/formats/godot/import.hpp"
#include "oracles/formats/unity/import.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/project/engine/engine.hpp"

namespace animaudit::engine {
namespace {

/// A project is indexed when the first of its skeletal clips is read, and each scene is expanded once.
class SkeletonFinder {
 public:
  explicit SkeletonFinder(const io::Source& source) : source_(source) {}

  Skeleton find(const io::Source& reader, std::string_view kind, const std::string& path,
                const std::vector<std::string>& addresses) {
    const Engine& engine = **std::ranges::find(engines(), kind, &Engine::kind);
    const auto root = engine.root_above(reader, path::parent(path));
    if (!root) return {};
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<SceneIndex>& index = indexes_[{&engine, *root}];
    if (!index) index = engine.index({source_, *root});
    const Skeleton* best = nullptr;
    std::size_t most = 0;
    for (const std::string& scene : scenes_using(*index, path)) {
      const Expanded& expanded = expand(*index, *root, scene);
      touch(reader, expanded.read);
      for (const Skeleton& each : expanded.skeletons)
        if (const std::size_t found = count_found(each, addresses); found > most)
          std::tie(best, most) = std::pair(&each, found);
      if (most == addresses.size()) break;
    }
    return best != nullptr ? *best : Skeleton{};
  }

 private:
  struct Expanded {
    std::vector<Skeleton> skeletons;
    io::Observations read;
  };

  /// The nearest come first: a scene itself, then those that use it or the controllers and libraries that have it.
  static std::vector<std::string> scenes_using(const SceneIndex& index, const std::string& path) {
    constexpr std::size_t most_scenes = 8;
    std::vector<std::string> reached{path};
    std::set<std::string> seen{path};
    std::vector<std::string> scenes;
    for (std::size_t next = 0; next < reached.size() && scenes.size() < most_scenes; ++next) {
      if (index.is_scene(reached[next])) scenes.push_back(reached[next]);
      for (const std::string& user : index.users_of(reached[next]))
        if (seen.insert(user).second) reached.push_back(user);
    }
    return scenes;
  }

  /// What was read once on behalf of many clips is a dependency of each.
  static void touch(const io::Source& reader, const io::Observations& read) {
    for (const auto& [path, asked] : read)
      if (reader.stat(path).type == io::EntryType::file && asked.content) reader.open(path);
  }

  const Expanded& expand(const SceneIndex& index, const std::string& root, const std::string& scene) {
    const auto [entry, is_new] = scenes_.try_emplace(scene);
    if (!is_new) return entry->second;
    const io::RecordingSource source(source_);
    const auto model_at = [&](const std::string& path) -> std::optional<Model> {
      const Format* format = format_by_extension(path);
      return format != nullptr
                 ? model_of(LoadedFile(source, path, *format, {.is_compared = false, .tree = root}).views())
                 : std::nullopt;
    };
    try {
      entry->second.skeletons = index.skeletons_in({source, root, model_at}, scene);
    } catch (const io::ReadError&) {
      // The scene has a finding of its own, and its clips say that they were not posed.
      entry->second.skeletons.clear();
    }
    entry->second.read = source.observed();
    return entry->second;
  }

  const io::Source& source_;
  std::mutex mutex_;
  std::map<std::pair<const Engine*, std::string>, std::unique_ptr<SceneIndex>> indexes_;
  std::map<std::string, Expanded> scenes_;
};

std::optional<skin::Import> find_import(const io::Source& source, const std::string& model, const skin::Takes& takes) {
  auto import = unity::read_import(source, model, takes);
  return import ? import : godot::read_import(source, model, takes);
}

}  // namespace

void add_reader_options(const io::Source& source, FormatOptions& options) {
  options.set(std::make_shared<const skin::Importers>(skin::Importers{find_import}));
  options.set(std::make_shared<const Skeletons>(
      Skeletons{std::bind_front(&SkeletonFinder::find, std::make_shared<SkeletonFinder>(source))}));
}

}  // namespace animaudit::engine
