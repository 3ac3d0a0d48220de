#include "oracles/formats/rive/releases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view rive_android_versions();
std::string_view rive_features();
std::string_view rive_harmless();
}  // namespace animaudit::embedded

namespace animaudit::rive {
namespace {

/// Calls `take` for each key of "1-8,10".
template <class Take>
void for_each_key(std::string_view ranges, Take take) {
  for (const std::string_view range : text::split(ranges, ',')) {
    if (range.empty()) continue;
    const auto ends = text::split(range, '-');
    for (auto key = std::stoul(std::string(ends.front())); key <= std::stoul(std::string(ends.back())); ++key)
      take(static_cast<std::uint32_t>(key));
  }
}

/// The releases in which each key came or went, oldest first.
struct History {
  std::map<std::uint32_t, std::vector<std::pair<Version, bool>>> changes;
  std::set<std::uint32_t> harmless;

  bool is_known(std::uint32_t key, Version version) const {
    bool known = false;
    if (const auto found = changes.find(key); found != changes.end())
      for (const auto& [release, came] : found->second)
        if (release <= version) known = came;
    return known;
  }

  bool is_retired(std::uint32_t key) const { return changes.contains(key) && !changes.at(key).back().second; }

  std::optional<Version> since(std::uint32_t key) const {
    return changes.contains(key) ? std::optional(changes.at(key).back().first) : std::nullopt;
  }
};

struct Feature {
  std::string_view name;
  Type type;
  Version needs;
};

struct Releases {
  std::vector<Version> versions;
  History types;
  History properties;
  std::vector<Feature> features;

  Releases() {
    for (const auto& row : io::Table(embedded::rive_android_versions())) {
      const Version version = versions.emplace_back(Version::parse(row["release"]).value());
      const auto note = [&](History& history, std::string_view column, bool came) {
        for_each_key(row[column], [&](std::uint32_t key) { history.changes[key].emplace_back(version, came); });
      };
      note(types, "types_added", true);
      note(types, "types_removed", false);
      note(properties, "properties_added", true);
      note(properties, "properties_removed", false);
    }
    for (const auto& row : io::Table(embedded::rive_harmless()))
      for_each_key(row["keys"],
                   [&](std::uint32_t key) { (row["kind"] == "type" ? types : properties).harmless.insert(key); });
    for (const auto& row : io::Table(embedded::rive_features()))
      features.push_back(
          {row["feature"], type_named(row["type"]).value(), Version::parse(row["rive-android"]).value()});
  }
};

const Releases& releases() {
  static const Releases tables;
  return tables;
}

/// Every artboard is a layout, and every embedded image an asset, whether or not the feature is in use.
bool uses(Type feature, const Object& object, bool is_outside_asset) {
  return feature == Type::FileAsset ? is_outside_asset : object.is(feature) && !object.is(Type::Artboard);
}

class Survey {
 public:
  Survey(const File& file, Version version) : version_(version) {
    for (const auto& entry : file.contents) listed_.insert(entry.first);
  }

  void take(const Object& object) {
    const auto [entry, is_new] = types_.try_emplace(object.type);
    if (is_new) entry->second = take_type(object);
    for (const Property& property : object.properties) take_key(object, property.key, true, entry->second);
    if (object.is(Type::KeyedProperty))
      take_key(object, Key{object.whole(Key::KeyedProperty_propertyKey)}, false, true);
  }

  void take_feature(const Object& object, bool is_outside_asset) {
    for (const Feature& feature : tables_.features) {
      if (uses(feature.type, object, is_outside_asset) && version_ < feature.needs &&
          features_.insert(feature.name).second)
        found.push_back({Shortfall::Effect::loses_feature, std::string(feature.name), feature.needs, object.offset});
    }
  }

  std::vector<Shortfall> found;

 private:
  /// Whether the release makes an object of it.
  bool take_type(const Object& object) {
    take_feature(object, false);
    const auto key = static_cast<std::uint32_t>(object.type);
    if (tables_.types.is_known(key, version_)) return true;
    if (!tables_.types.harmless.contains(key) && !tables_.types.is_retired(key) &&
        !is_past_the_table(object.is_known(), tables_.types, key))
      found.push_back({object.is_known() ? Shortfall::Effect::loses_objects : Shortfall::Effect::unknown_to_us,
                       name_of(object.type), tables_.types.since(key), object.offset});
    return false;
  }

  /// A key that no release in the table has may well be in a later one.
  bool is_past_the_table(bool is_in_schema, const History& history, std::uint32_t key) const {
    return is_in_schema && !history.since(key) && version_ > tables_.versions.back();
  }

  void take_key(const Object& object, Key property, bool is_stored, bool is_owner_known) {
    if (!keys_.emplace(property, is_stored, is_owner_known).second) return;
    const auto key = static_cast<std::uint32_t>(property);
    const History& history = tables_.properties;
    const PropertyInfo* info = property_info(property);
    const bool is_alternate = is_stored && info != nullptr && !info->is_stored;
    if (history.is_known(key, version_) || is_alternate || is_past_the_table(info != nullptr, history, key)) return;
    const std::string what =
        info != nullptr && info->owner ? fmt::format("{}.{}", name_of(*info->owner), info->name) : name_of(property);
    if (is_stored && !listed_.contains(property)) {
      found.push_back({Shortfall::Effect::breaks_load, what, history.since(key), object.offset});
    } else if (is_owner_known && !history.harmless.contains(key) && !history.is_retired(key)) {
      found.push_back({info != nullptr ? Shortfall::Effect::loses_property : Shortfall::Effect::unknown_to_us, what,
                       history.since(key), object.offset});
    }
  }

  const Releases& tables_ = releases();
  Version version_;
  std::set<Key> listed_;
  std::map<Type, bool> types_;
  std::set<std::tuple<Key, bool, bool>> keys_;
  std::set<std::string_view> features_;
};

}  // namespace

std::optional<Version> newest_release(std::string_view prefix) {
  const std::vector<Version>& all = releases().versions;
  const auto found =
      std::find_if(all.rbegin(), all.rend(), [&](Version each) { return each.text().starts_with(prefix); });
  return found != all.rend() ? std::optional(*found) : std::nullopt;
}

std::vector<Shortfall> shortfalls(const File& file, const Scene& scene, Version version) {
  Survey survey(file, version);
  for (const Object& object : file.objects) survey.take(object);
  for (const FileAsset& asset : scene.assets)
    survey.take_feature(*asset.object, asset.storage() != FileAsset::Storage::embedded);
  return std::move(survey.found);
}

std::vector<Shortfall> missing_features(const File& file, const Scene& scene, std::string_view runtime,
                                        Version version) {
  static const io::Table table(embedded::rive_features());
  std::vector<Shortfall> found;
  for (const auto& row : table) {
    const std::optional<Version> needs = Version::parse(row[runtime]);
    if (needs && version >= *needs) continue;
    const Type type = type_named(row["type"]).value();
    const auto note = [&](const Object& object, bool is_outside_asset) {
      if (uses(type, object, is_outside_asset) && (found.empty() || found.back().what != row["feature"]))
        found.push_back({Shortfall::Effect::loses_feature, std::string(row["feature"]), needs, object.offset});
    };
    for (const Object& object : file.objects) note(object, false);
    for (const FileAsset& asset : scene.assets) note(*asset.object, asset.storage() != FileAsset::Storage::embedded);
  }
  // Before 0.14, Flutter's runtime is written in Dart, and looks a fill rule up in a list that has only the first two.
  constexpr std::uint32_t clockwise = 2;
  constexpr Version first_native{{0, 14, 0}};
  for (const Object& object : file.objects)
    if (runtime == "Flutter's rive" && version < first_native && object.is(Type::Fill) &&
        object.whole(Key::Fill_fillRule) == clockwise)
      found.push_back({Shortfall::Effect::breaks_drawing, "a clockwise fill", first_native, object.offset});
  return found;
}

bool is_never_read(Type type) { return releases().types.harmless.contains(static_cast<std::uint32_t>(type)); }
bool is_never_read(Key key) { return releases().properties.harmless.contains(static_cast<std::uint32_t>(key)); }

}  // namespace animaudit::rive
