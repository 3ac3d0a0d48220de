#include "oracles/formats/trace/reader.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <set>

#include "oracles/asset/field_table.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/fields.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/lines.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view trace_fields();
}

namespace animaudit::trace {
namespace {

using Element = simdjson::dom::element;
using Lookup = simdjson::simdjson_result<Element>;

const FieldTable& field_table() {
  static const FieldTable table(embedded::trace_fields());
  return table;
}

std::vector<motion::Joint> read_skeleton(const io::Field& root) {
  const std::vector<io::Field> parents = root["parents"].items();
  std::vector<motion::Joint> joints;
  for (const io::Field& name : root["joints"].items())
    joints.push_back({.name = name.text(), .is_keyed = false, .place = {1}});
  if (joints.empty()) root["joints"].fail("is empty");
  if (parents.size() != joints.size()) root["parents"].fail("must have one entry for each joint");
  for (std::size_t j = 0; j < joints.size(); ++j)
    joints[j].parent =
        parents[j].number() == -1 ? motion::no_parent : static_cast<int>(parents[j].count(0, joints.size() - 1));
  return joints;
}

Fade read_fade(const io::Field& field) {
  if (!field.json().is_object()) return {field.non_negative()};
  for (const io::Field& member : field.members())
    if (constexpr std::array<std::string_view, 5> keys{"seconds", "share", "clip_seconds", "easing", "mode"};
        std::find(keys.begin(), keys.end(), member.key()) == keys.end())
      member.fail("is none of seconds, share, clip_seconds, easing and mode");
  if (field.has("seconds") == field.has("share")) field.fail("must have either seconds, or share with clip_seconds");
  if (field.has("share") && field["share"].non_negative() > 1) field["share"].fail("must be from 0 to 1");
  return {field.has("share") ? field["share"].non_negative() * field["clip_seconds"].positive()
                             : field["seconds"].non_negative(),
          field.has("easing") ? field["easing"].one_of(Fade::easing_names()) : "",
          field.has("mode") && field["mode"].one_of({"cross-fade", "inertialise", "inertialize"}) != "cross-fade"};
}

Header read_header(const io::Field& root) {
  if (root["trace"].number() != 1) root["trace"].fail("is not 1, the version that this animaudit reads");
  Header header{root["rate"].positive(), read_skeleton(root),
                root["policy"].one_of({"procedural-loco", "root-motion", "hybrid"})};
  if (header.rate < 1 || header.rate > 1e5) root["rate"].fail("must be from 1 to 100000 frames a second");
  if (header.policy == "hybrid")
    for (const io::Field& owner : root["owners"].members()) header.owners[owner.key()] = owner.text();
  for (const io::Field& fade : root.find("fades") ? root["fades"].members() : std::vector<io::Field>{})
    header.fades[fade.key()] = read_fade(fade);
  if (const auto actor = root.find("actor")) header.actor = actor->text();
  const auto joint = [&](const io::Field& name) {
    const auto found = std::find_if(header.joints.begin(), header.joints.end(),
                                    [&](const motion::Joint& each) { return each.name == name.text(); });
    if (found == header.joints.end()) name.fail("names no joint");
    return static_cast<std::size_t>(found - header.joints.begin());
  };
  for (const io::Field& capsule : root.find("capsules") ? root["capsules"].items() : std::vector<io::Field>{})
    header.capsules.push_back(
        {capsule["name"].text(), joint(capsule["from"]), joint(capsule["to"]), capsule["radius"].non_negative()});
  if (const auto tolerance = root.find("overlap_tolerance")) header.overlap_tolerance = tolerance->non_negative();
  return header;
}

class TraceReader {
 public:
  TraceReader(io::Stream& stream, const LoadOptions& options)
      : lines_(stream), limits_(options.limits), keeps_residue_(options.is_compared) {}

  Recording run() && {
    try {
      for (auto line = lines_.next(); line && !faults_.has(faults::syntax); line = lines_.next()) {
        if (text::trim(*line).empty()) continue;
        trace_.header.joints.empty() ? start(*line) : read_frame(*line);
      }
    } catch (const io::BadFile& fault) {
      faults_.all.push_back(
          {fault.pointer, fmt::format("in the header, {}", fault.what()), {lines_.line_number()}, faults::syntax});
    }
    if (!faults_.has(faults::syntax) && trace_.frames.empty()) complain("frames", "holds no frame");
    motion::Tracks positions = gather_positions();
    FileResidue residue = series_.finish();
    residue.parts.absorb("", header_rest_);
    return {std::move(trace_), std::move(faults_), std::move(positions), std::move(residue)};
  }

 private:
  /// Blocks of this many values are given back to the system one by one, as they are turned into rows.
  static constexpr std::size_t block_values = std::size_t{1} << 20U;

  void start(std::string_view line) {
    const io::JsonFile file("", std::string(line));
    trace_.header = read_header(file.root());
    field_table().add_rest("header", file.root().json(), header_rest_, "the header:");
    constexpr std::size_t most_capsules = 256;
    if (joint_count() > limits_.joints || trace_.header.capsules.size() > most_capsules)
      throw io::ReadError(io::Fault::limit,
                          fmt::format("has {} joints and {} capsules (limits {} and {})", joint_count(),
                                      trace_.header.capsules.size(), limits_.joints, most_capsules),
                          1);
  }

  std::size_t joint_count() const { return trace_.header.joints.size(); }

  void complain(const std::string& field, const std::string& fault) {
    if (!faulty_.insert(field).second) return;
    faults_.all.push_back({field,
                           field == "frames"
                               ? "the trace " + fault
                               : fmt::format("in frame {}, {} {}", trace_.frames.size(), text::quoted(field), fault),
                           {lines_.line_number()},
                           faults::field});
  }

  template <class T>
  std::optional<T> get(const Lookup& value, const char* field, const char* kind, bool is_needed = true) {
    T result{};
    if (value.get(result) == simdjson::SUCCESS) return result;
    const bool is_absent = value.error() != simdjson::SUCCESS || value.is_null();
    if (is_needed || !is_absent) complain(field, is_absent ? "is missing" : fmt::format("must be {}", kind));
    return std::nullopt;
  }

  Word intern(std::string_view word) {
    if (const auto known = words_.find(word); known != words_.end()) return known->second;
    trace_.gameplay.words.emplace_back(word);
    return words_[std::string(word)] = static_cast<Word>(trace_.gameplay.words.size() - 1);
  }

  /// Engines number their states and revisions as often as they name them.
  Word word(const Lookup& value, const char* field, bool is_needed = true) {
    if (std::int64_t number = 0; value.get(number) == simdjson::SUCCESS) return intern(std::to_string(number));
    return intern(get<std::string_view>(value, field, "a string", is_needed).value_or(""));
  }

  double number(const Lookup& value, const char* field) {
    const double found = get<double>(value, field, "a number").value_or(0);
    if (std::abs(found) < 1e15) return found;
    complain(field, "is too large");
    return 0;
  }

  template <class Visit>
  void each(const Lookup& value, const char* field, Visit visit, bool is_needed = true) {
    if (const auto list = get<simdjson::dom::array>(value, field, "a list", is_needed))
      for (const Element item : *list) visit(Lookup(Element(item)));
  }

  /// JavaScript writes NaN as null.
  Vec3 point(const Lookup& value, const char* field, bool may_be_nan = false) {
    Vec3 result;
    std::size_t axis = 0;
    each(value, field, [&](const Lookup& item) {
      result[std::min<std::size_t>(axis++, 2)] = may_be_nan && item.is_null() ? NAN : number(item, field);
    });
    if (axis != 3) complain(field, "must have three numbers for a point");
    return result;
  }

  Word word_set(const Lookup& value, const char* field) {
    std::vector<std::string> names;
    each(value, field, [&](const Lookup& item) { names.push_back(trace_.text(word(item, field))); });
    std::sort(names.begin(), names.end());
    return intern(text::join(names, ", "));
  }

  /// The members of an object go by their keys, so that their order plays no part.
  static void add_numbers(Element value, std::vector<double>& numbers) {
    if (double number = 0; value.get(number) == simdjson::SUCCESS) numbers.push_back(number);
    if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS)
      for (const Element item : list) add_numbers(item, numbers);
    std::map<std::string_view, Element> members;
    if (simdjson::dom::object object; value.get(object) == simdjson::SUCCESS)
      for (const auto [key, member] : object) members[key] = member;
    for (const auto& [key, member] : members) add_numbers(member, numbers);
  }

  void read_layer(const Lookup& entry, Tick& tick) {
    constexpr std::array<std::string_view, 5> roles{"blend", "additive", "overlay", "corrective", "foot-lock"};
    const auto* const role = std::find(roles.begin(), roles.end(),
                                       get<std::string_view>(entry["kind"], "layers.kind", "a string").value_or(""));
    if (role == roles.end())
      return complain("layers.kind", "must be blend, additive, overlay, corrective or foot-lock");
    LayerKind kind{word(entry["name"], "layers.name"), static_cast<LayerKind::Role>(role - roles.begin())};
    kind.clip = word(entry["clip"], "layers.clip", kind.role <= LayerKind::Role::additive);
    kind.space = word(entry["space"], "layers.space", false);
    each(
        entry["mask"], "layers.mask", [&](const Lookup& joint) { kind.mask.push_back(word(joint, "layers.mask")); },
        false);
    // An overlay without one breaks a contract of its own.
    kind.has_weight = kind.role != LayerKind::Role::overlay || entry["weight"].is_number();
    if (const Lookup cache = entry["cache"]; cache.is_object())
      kind.cache = {word(cache["rig"], "layers.cache.rig"), word(cache["body"], "layers.cache.body"),
                    word(cache["clip"], "layers.cache.clip"), word(cache["actor"], "layers.cache.actor", false)};
    tick.may_turn |= kind.role == LayerKind::Role::overlay &&
                     get<bool>(entry["turns_facing"], "layers.turns_facing", "true or false", false).value_or(false);
    const auto [known, is_new] = kinds_.try_emplace(kind, static_cast<std::uint32_t>(kinds_.size()));
    if (is_new) trace_.kinds.push_back(kind);
    trace_.all_layers.push_back(
        {known->second, static_cast<float>(kind.has_weight ? number(entry["weight"], "layers.weight") : 0)});
  }

  void read_pose(const Lookup& pose) {
    const bool has_pose = pose.error() == simdjson::SUCCESS && !pose.is_null();
    if (trace_.frames.empty()) is_rendered_ = has_pose;
    if (has_pose != is_rendered_) complain("pose", has_pose ? "is given, and frame 0 has none" : "is missing");
    if (!has_pose || faulty_.contains("pose")) return;
    if (blocks_.empty() || blocks_.back().size() >= block_values)
      blocks_.emplace_back().reserve(blocks_.size() > 1 ? block_values + 3 * joint_count() : 0);
    std::size_t count = 0;
    each(pose, "pose", [&](const Lookup& item) {
      const Vec3 place = point(item, "pose", true);
      for (std::size_t axis = 0; axis < 3; ++axis) blocks_.back().push_back(static_cast<float>(place[axis]));
      ++count;
    });
    if (count != joint_count()) complain("pose", fmt::format("has {} points for {} joints", count, joint_count()));
    if (trace_.frames.size() * joint_count() > limits_.joint_poses)
      throw io::ReadError(io::Fault::limit, fmt::format("has over {} poses of a joint", limits_.joint_poses),
                          lines_.line_number());
  }

  /// Such as the layers, which explain the pose and are not compared through it.
  void keep(const std::string& name, Element value) {
    if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
      for (const Element item : list) keep(name, item);
    } else if (simdjson::dom::object object; value.get(object) == simdjson::SUCCESS) {
      for (const auto [key, member] : object) keep(member_place(name, key), member);
    } else if (double number = 0; value.get(number) == simdjson::SUCCESS) {
      series_.add(name, number);
    } else if (!value.is_null()) {
      series_.add_text(name, simdjson::minify(value));
    }
  }

  void read_frame(std::string_view line) {
    const Lookup record = parser_.parse(line.data(), line.size());
    if (record.error() == simdjson::DEPTH_ERROR)
      throw io::ReadError(io::Fault::limit, fmt::format("is nested more than {} deep", parser_.max_depth()),
                          lines_.line_number());
    if (!record.is_object()) {
      const bool has_nan = text::to_lower(line).find("nan") != std::string::npos;
      faults_.all.push_back({"",
                             fmt::format("frame {} {}", trace_.frames.size(),
                                         !text::trim(line).ends_with('}') ? "is cut short, or is no JSON object"
                                         : has_nan                        ? "is no valid JSON, which has no NaN"
                                                                          : "is no valid JSON"),
                             {lines_.line_number()},
                             faults::syntax});
      return;
    }
    Tick tick{number(record["t"], "t"),
              point(record["position"], "position"),
              number(record["facing"], "facing"),
              {},
              word(record["state"], "state"),
              word_set(record["hits"], "hits"),
              word_set(record["cancels"], "cancels")};
    if (Element collider; record["collider"].get(collider) == simdjson::SUCCESS) add_numbers(collider, tick.collider);
    each(record["displacement"], "displacement", [&](const Lookup& entry) {
      const Displacement applied{word(entry["owner"], "displacement.owner"),
                                 point(entry["delta"], "displacement.delta")};
      if (applied.delta != Vec3{}) trace_.all_displacements.push_back(applied);
    });
    constexpr std::size_t most_layers = 256;
    std::size_t layers = 0;
    each(record["layers"], "layers", [&](const Lookup& entry) {
      if (++layers > most_layers)
        throw io::ReadError(io::Fault::limit, fmt::format("has over {} layers in a frame", most_layers),
                            lines_.line_number());
      read_layer(entry, tick);
    });
    read_pose(record["pose"]);
    for (const auto [key, value] : simdjson::dom::object(record))
      if (keeps_residue_ && !field_table().accounts_for("frame", key)) keep(std::string(key), value);
    trace_.frames.push_back({trace_.all_layers.size(), trace_.all_displacements.size(),
                             word(record["rig"], "rig", false), word(record["body"], "body", false)});
    trace_.gameplay.ticks.push_back(std::move(tick));
    trace_.gameplay.lines.push_back(lines_.line_number());
  }

  motion::Tracks gather_positions() {
    if (!is_rendered_ || faulty_.contains("pose")) return {};
    const std::size_t rows = 3 * joint_count();
    motion::Tracks positions(rows, trace_.frames.size());
    std::size_t first = 0;
    for (std::vector<float>& stored : blocks_) {
      const std::vector<float> block = std::move(stored);
      const std::size_t frames = block.size() / rows;
      for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t frame = 0; frame < frames; ++frame)
          positions.row(row)[first + frame] = block[frame * rows + row];
      first += frames;
    }
    return positions;
  }

  io::LineReader lines_;
  const io::Limits& limits_;
  simdjson::dom::parser parser_;
  bool keeps_residue_;
  Residue header_rest_;
  SeriesBuilder series_;
  Trace trace_;
  Faults faults_;
  std::set<std::string> faulty_;
  std::map<std::string, Word, std::less<>> words_{{"", no_word}};
  std::map<LayerKind, std::uint32_t> kinds_;
  bool is_rendered_ = false;
  std::vector<std::vector<float>> blocks_;
};

}  // namespace

Recording read(io::Stream& stream, const LoadOptions& options) { return TraceReader(stream, options).run(); }

}  // namespace animaudit::trace
