#include "oracles/formats/tensor/gathering.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/tensor/interpretation.hpp"
#include "oracles/formats/tensor/named_layouts.hpp"
#include "oracles/formats/tensor/people.hpp"

namespace animaudit::tensor {
namespace {

bool holds_other_data(const Arrays& arrays) {
  // Fewer than this are a few settings.
  constexpr std::size_t fewest_floats = 64;
  std::size_t floats = 0;
  std::size_t weights = 0;
  for (const Array& array : arrays) {
    if (array.kind != 'f') continue;
    floats += array.size();
    if (array.name.ends_with(".weight") || array.name.find("state_dict") != std::string::npos) weights += array.size();
  }
  const auto is_table = [](const Array& array) { return array.is_numeric() && array.shape.size() > 1; };
  return 2 * weights > floats || (floats < fewest_floats && std::none_of(arrays.begin(), arrays.end(), is_table));
}

/// Each path under which there are arrays, with its slash, in the file's order. A path comes before those within it.
std::vector<std::string> paths_in(const Arrays& arrays) {
  std::vector<std::string> paths;
  std::set<std::string_view> seen;
  for (const Array& array : arrays)
    for (std::size_t at = array.name.find('/'); at != std::string::npos; at = array.name.find('/', at + 1))
      if (seen.insert(std::string_view(array.name).substr(0, at)).second) paths.push_back(array.name.substr(0, at + 1));
  return paths;
}

bool is_table_of_floats(const Array& array) { return array.kind == 'f' && array.shape.size() > 1; }

/// Whether the name begins with one of the paths.
bool is_under_any(const std::set<std::string, std::less<>>& paths, std::string_view name) {
  for (std::size_t at = name.find('/'); at != std::string_view::npos; at = name.find('/', at + 1))
    if (paths.contains(name.substr(0, at + 1))) return true;
  return paths.contains("");
}

class Gatherer {
 public:
  Gatherer(const Arrays& arrays, const Hints& hints, const io::Limits& limits)
      : arrays_(arrays), index_(index_of(arrays)), hints_(hints), limits_(limits) {}

  Content run() && {
    const bool is_declared = hints_.form != "auto";
    Content top = read({index_, ""}, hints_);
    const bool is_read = is_declared ? has_declared_keys("") : !top.form.empty();
    const std::vector<std::string> paths = paths_in(arrays_);
    if (is_read && (paths.empty() || !has_motion(top))) return top;
    if (!is_read && !is_declared && hints_.is_pickled && holds_other_data(arrays_))
      return {.form = std::string(other_data)};
    if (!is_read && !is_declared) add_people(paths);
    if (is_read) add_group("", top);
    if (is_read || names_.empty()) add_groups(paths);
    if (names_.empty() && !is_declared && hints_.is_pickled) add_bare_arrays();
    if (names_.empty()) return top;
    first_.unread_clips = whole_.unread_clips;
    if (names_.size() == 1 && !whole_.compares_values) return std::move(first_);
    whole_.is_declared = is_declared;
    whole_.compares_values = true;
    if (!whole_.shape_faults.empty()) whole_.batch.clear();
    return std::move(whole_);
  }

 private:
  bool has_declared_keys(const std::string& path) const {
    return std::all_of(hints_.keys.begin(), hints_.keys.end(),
                       [&](const auto& key) { return index_.contains(path + key.second); });
  }

  /// A dict of notes beside the clips has none.
  bool has_table(const std::string& path) const {
    for (auto at = index_.lower_bound(path); at != index_.end() && at->first.starts_with(path); ++at)
      if (at->second->is_numeric() && at->second->shape.size() > 1) return true;
    return false;
  }

  Content read(const Group& group, const Hints& hints) const {
    const std::optional<Hints> layout = hints.form == "auto" ? hints_of_layout(group, hints) : std::nullopt;
    Content content = interpret(group, layout.value_or(hints), limits_);
    content.is_declared = hints.form != "auto";
    // Any dict may have a key such as `poses`, so a shape that does not fit means that the guess was wrong.
    const bool is_top_of_npz = hints.is_npz && group.path.empty();
    if (hints.is_pickled && !is_top_of_npz && !layout && !content.is_declared && !content.shape_faults.empty())
      return {};
    return content;
  }

  void add(const std::string& name, Content part) {
    if (!has_motion(part)) return;
    names_.push_back(name);
    if (names_.size() == 1) first_ = part;
    whole_.form = first_.form;
    whole_.motion_arrays.merge(part.motion_arrays);
    whole_.shape_faults.insert(whole_.shape_faults.end(), part.shape_faults.begin(), part.shape_faults.end());
    for (std::string& remark : part.remarks)
      if (std::ranges::count(whole_.remarks, remark) == 0) whole_.remarks.push_back(std::move(remark));
    if (part.poses) part.batch.push_back(std::move(*part.poses));
    for (std::size_t i = 0; i < part.batch.size(); ++i) {
      whole_.clip_names.push_back(part.batch.size() > 1 ? fmt::format("{}#{}", name, i) : name);
      whole_.batch.push_back(std::move(part.batch[i]));
    }
  }

  void add_people(const std::vector<std::string>& paths) {
    Hints hints = hints_;
    hints.form = "amass";
    hints.world.floor = motion::World::Floor::none;
    const Crowd crowd = people_in(index_, paths);
    if (!crowd.people.empty()) whole_.unread_clips = crowd.unread;
    for (const Person& person : crowd.people) {
      Content part = interpret({index_of(person.arrays), ""}, hints, limits_);
      part.motion_arrays = person.sources;
      whole_.compares_values = true;
      add(person.name, std::move(part));
    }
  }

  void add_group(const std::string& path, Content part) {
    if (!has_motion(part)) return;
    groups_.insert(path);
    // A layout that reaches into dicts of its own, as GVHMR's does, keeps other forms of the same clip there.
    const auto is_deeper = [&](const std::string& name) { return name.find('/', path.size()) != std::string::npos; };
    if (std::any_of(part.motion_arrays.begin(), part.motion_arrays.end(), is_deeper)) closed_groups_.insert(path);
    add(path.empty() ? "(top)" : path.substr(0, path.size() - 1), std::move(part));
  }

  void add_groups(const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
      if (!is_under_any(closed_groups_, path) &&
          (hints_.form == "auto" || (has_declared_keys(path) && has_table(path))))
        add_group(path, read({index_, path}, hints_));
    for (const Array& array : arrays_)
      if (!groups_.empty() && is_table_of_floats(array) && !is_under_any(groups_, array.name))
        whole_.unread_clips.push_back(array.name);
  }

  /// A dict or a list of clips, each of which is one array.
  void add_bare_arrays() {
    std::vector<const Array*> tables;
    for (const Array& array : arrays_)
      if (is_table_of_floats(array)) tables.push_back(&array);
    const auto is_like_first = [&](const Array* array) {
      const Shape& first = tables.front()->shape;
      return std::equal(array->shape.begin() + 1, array->shape.end(), first.begin() + 1, first.end());
    };
    if (!std::all_of(tables.begin(), tables.end(), is_like_first)) return;
    for (const Array* array : tables) {
      const ArrayIndex alone{{array->name, array}};
      add(array->name, read({alone, ""}, hints_));
    }
    // A clip that is too bad to be recognised must not drop out of sight among the others.
    const std::set<std::string> found(names_.begin(), names_.end());
    for (const Array* array : tables)
      if (!found.empty() && !found.contains(array->name)) whole_.unread_clips.push_back(array->name);
    whole_.compares_values = !whole_.unread_clips.empty();
  }

  const Arrays& arrays_;
  const ArrayIndex index_;
  const Hints& hints_;
  const io::Limits& limits_;
  std::vector<std::string> names_;
  std::set<std::string, std::less<>> groups_;  ///< the paths that hold a clip
  std::set<std::string, std::less<>> closed_groups_;
  Content first_;
  Content whole_;
};

}  // namespace

bool has_motion(const Content& content) {
  return content.poses || !content.batch.empty() || !content.shape_faults.empty();
}

Content gather(const Arrays& arrays, const Hints& hints, const io::Limits& limits) {
  Content content = Gatherer(arrays, hints, limits).run();
  content.arrays = &arrays;
  return content;
}

}  // namespace animaudit::tensor
