// The guarantee behind "equivalent": a change to any kind of field fails a diff, or a table says why it need not.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/fbx_file.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/greeting.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/memory_source.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/table.hpp"
#include "runner/audit/diff_run.hpp"
#include "tests/support/arrays.hpp"
#include "tests/support/flag.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/puppet.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {
namespace {

using testing::IsEmpty;

/// Files in memory as if they lay at the root of a disk, where a search for settings above them ends.
class RootedFiles final : public io::Source {
 public:
  explicit RootedFiles(const io::Files& files) : memory_(files) {}
  io::Entry stat(const std::string& path) const override { return memory_.stat(path); }
  std::vector<io::Entry> list(const std::string& folder) const override { return memory_.list(folder); }
  std::unique_ptr<io::Stream> open(const std::string& path) const override { return memory_.open(path); }
  std::string identity(const std::string& path) const override { return path::join("/", path); }

 private:
  io::MemorySource memory_;
};

/// The two sides are folders of one file each, so that a side that can no longer be read is a finding.
bool diff_fails(const std::string& name, const std::string& before, const std::string& after) {
  const io::Files files{{"old/" + name, before}, {"new/" + name, after}};
  const RootedFiles source(files);
  return !runner::run_diff(runner::Workspace({.paths = {"old", "new"}, .jobs = 1}, source), nullptr).summary().passed;
}

/// Whether a row of the format's table calls a field of this name inert, for that owner if one is given.
bool is_listed_as_inert(const std::string& format, std::string_view name, std::string_view owner = {}) {
  const std::string tsv = read_bytes(in_checkout("oracles/formats/" + format + "/tables/fields.tsv"));
  for (const io::Table table(tsv); const io::Table::Row& row : table)
    for (std::string_view field : text::split(row["fields"], ',')) {
      field.remove_prefix(field.rfind('.') + 1);
      if (row["treatment"] == "inert" && (owner.empty() || row["owners"] == owner) &&
          (field.ends_with('*') ? name.starts_with(field.substr(0, field.size() - 1)) : name == field))
        return true;
    }
  return false;
}

Json changed_by_a_large_step(const Json& value) {
  if (value.is_boolean()) return value != true;
  if (value.is_string()) return "1" + value.get<std::string>();
  if (value.is_object()) {
    Json with_more = value;
    with_more["unheardOf"] = 7;
    return with_more;
  }
  return value.is_number_integer() ? Json(value == 1 ? 0 : 2 * value.get<std::int64_t>() + 1)
                                   : Json(1.5 * value.get<double>() + 0.7);
}

/// The leaves and the objects of a document, by their paths with positions left out.
using Places = std::map<Names, std::vector<Json::json_pointer>>;

void add_places(const Json& value, const Names& kind, const Json::json_pointer& at, Places& places) {
  if (!value.is_array() && !value.is_null()) places[kind].push_back(at);
  for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) add_places(value[i], kind, at / i, places);
  for (auto item = value.begin(); value.is_object() && item != value.end(); ++item) {
    Names inner = kind;
    inner.push_back(item.key());
    add_places(*item, inner, at / item.key(), places);
  }
}

Json with_change_at(Json document, const Json::json_pointer& place) {
  document[place] = changed_by_a_large_step(document[place]);
  return document;
}

/// The kinds of field whose change no diff sees. Some places of a kind are hidden, so a few are tried.
Names blind_spots(
    const std::string& format, const std::string& name, const Json& document,
    const std::function<std::string(const Json&)>& write = [](const Json& json) { return json.dump(); }) {
  constexpr std::size_t tries = 6;
  constexpr std::size_t stride = 13;
  EXPECT_FALSE(diff_fails(name, write(document), write(document)));
  Places places;
  add_places(document, {}, Json::json_pointer(), places);
  Names blind;
  for (const auto& [kind, all] : places) {
    bool is_seen = std::any_of(kind.begin(), kind.end(),
                               [&](const std::string& step) { return is_listed_as_inert(format, step); });
    for (std::size_t i = 0; i < std::min(tries, all.size()) && !is_seen; ++i)
      is_seen = diff_fails(name, write(document),
                           write(with_change_at(document, all[(all.size() - 1 + i * stride) % all.size()])));
    if (!is_seen) blind.push_back(text::join(kind, "/"));
  }
  return blind;
}

TEST(Sweep, Lottie) {
  for (const std::string& file : {fixtures::star_lottie(), star_with_image(), star_with_text()})
    EXPECT_THAT(blind_spots("lottie", "a.json", Json::parse(file)), IsEmpty());
}

TEST(Sweep, Gltf) { EXPECT_THAT(blind_spots("gltf", "a.gltf", Flag{}.json()), IsEmpty()); }

TEST(Sweep, Gf5) {
  EXPECT_THAT(blind_spots("gf5", "a.asset.json", Json::parse(fixtures::gf5_blocks())), IsEmpty());
  EXPECT_THAT(blind_spots("gf5", "a.motion.json", Json::parse(fixtures::gf5_elbow_bend(40))), IsEmpty());
}

TEST(Sweep, Landmarks) {
  for (const Json& take : {lifting_take(), as_mmpose(lifting_take()), as_alphapose(lifting_take())})
    EXPECT_THAT(blind_spots("landmarks", "a.json", take), IsEmpty());
}

TEST(Sweep, Trace) {
  Json lines = Json::array();
  const std::string recorded = fixtures::Greeting().text();
  for (const std::string_view line : text::split(text::trim(recorded), '\n'))
    if (lines.size() < 12) lines.push_back(Json::parse(line));
  const auto write = [](const Json& all) {
    std::string text;
    for (const Json& line : all) text += line.dump() + '\n';
    return text;
  };
  EXPECT_THAT(blind_spots("trace", "a.trace.jsonl", lines, write), IsEmpty());
}

/// For a text format: the words whose change no diff sees, each with the first word of its line.
std::set<std::string> blind_words(const std::string& name, const std::string& file, std::size_t most_lines) {
  constexpr const char* separators = " \t\r\n,:\"{}*";
  std::map<std::string, bool> is_seen;
  std::size_t line_start = 0;
  for (std::size_t line = 0; line < most_lines && line_start < file.size(); ++line) {
    const std::size_t line_end = std::min(file.find('\n', line_start), file.size());
    std::string title;
    for (std::size_t at = line_start; (at = file.find_first_not_of(separators, at)) < line_end;) {
      const std::string word = file.substr(at, file.find_first_of(separators, at) - at);
      const auto number = io::parse_number(word);
      if (title.empty() || title == "P") title = number ? "row" : word;
      if (number && !is_seen[title])
        is_seen[title] =
            diff_fails(name, file, std::string(file).replace(at, word.size(), fmt::format("{}", 2 * *number + 40)));
      at += word.size();
    }
    line_start = line_end + 1;
  }
  std::set<std::string> blind;
  for (const auto& [title, seen] : is_seen)
    if (!seen) blind.insert(title);
  return blind;
}

TEST(Sweep, Bvh) { EXPECT_THAT(blind_words("a.bvh", fixtures::to_bvh(fixtures::wave(5)), SIZE_MAX), IsEmpty()); }

TEST(Sweep, Trc) { EXPECT_THAT(blind_words("a.trc", two_markers_trc, SIZE_MAX), testing::ElementsAre("PathFileType")); }

TEST(Sweep, FbxProperties) {
  fixtures::Fbx file = fixtures::to_fbx(fixtures::mannequin());
  const fixtures::Fbx::Id material =
      file.add({"Material", "Skin", "", {{"DiffuseColor", {0.5, 0.5, 0.5}}}}, file.id_of("Model", "body"));
  file.connect(file.add({"Texture", "Pores"}), material, "DiffuseColor");
  file.add({"NodeAttribute", "Lens", "Camera"}, file.id_of("Model", "Head"));
  file.add({"Constraint", "Aim", "Aim"});
  for (const auto& [kind, name] : {std::pair("Model", "body"),
                                   {"Material", "Skin"},
                                   {"Texture", "Pores"},
                                   {"NodeAttribute", "Lens"},
                                   {"Constraint", "Aim"}}) {
    for (const char* property : {"Visibility", "DiffuseColor", "FieldOfView", "UnheardOf", "MoBuAttrBlindData"}) {
      fixtures::Fbx changed = file;
      changed.object(kind, name).properties[property] = {0.25};
      EXPECT_TRUE(diff_fails("a.fbx", file.binary(), changed.binary()) || is_listed_as_inert("fbx", property))
          << kind << " " << property;
    }
  }
  EXPECT_FALSE(diff_fails("a.fbx", file.binary(), file.ascii()));
}

/// The pet with a converter on its bind, a listener, and a blend: a place for every type of object.
rive::File pet_with_room() {
  rive::File file = pet();
  nth(file, Type::DataBindContext).set({Key::DataBind_converterId, 0});
  insert_before(
      file, nth(file, Type::ViewModel),
      {{Type::DataConverterFormula}, {Type::DataEnumCustom, {{Key::DataEnumCustom_name, "Mood"}}}, {Type::ImageAsset}});
  add_components(file,
                 {{Type::ScrollConstraint, {{Key::Component_parentId, 1}, {Key::ScrollConstraint_physicsId, 0}}}});
  file.objects.insert(file.objects.end(),
                      {{Type::BlendStateDirect},
                       {Type::StateMachineListenerSingle, {{Key::StateMachineListener_targetId, 1}}},
                       {Type::ListenerViewModelChange},
                       {Type::StateMachine, {{Key::Animation_name, "Spare"}}}});
  return file;
}

rive::Property changed_property(Key key) {
  const rive::PropertyInfo& info = *property_info(key);
  if (info.wire == rive::Wire::string || info.wire == rive::Wire::bytes) return {key, "other"};
  if (info.wire == rive::Wire::colour) return {key, 0x80123456U};
  return {key, info.wire == rive::Wire::real                        ? info.fallback + 30
               : info.fallback == 1 || info.fallback == rive::no_id ? 0
                                                                    : 1};
}

/// Changes the objects of that type that the file has, and then puts one at each place in turn, until a change is seen.
bool is_seen_somewhere(const rive::File& host, Type type, Key key) {
  for (std::size_t place = 0; place < host.objects.size(); ++place) {
    if (host.objects[place].type != type) continue;
    rive::File file = host;
    file.objects[place].set(property_info(key)->is_id ? rive::Property(key, 1) : changed_property(key));
    if (diff_fails("a.riv", to_riv(host), to_riv(file))) return true;
  }
  for (std::size_t place = host.objects.size(); place > 0; --place) {
    rive::File file = host;
    rive::Object& object = *file.objects.insert(file.objects.begin() + static_cast<std::ptrdiff_t>(place), {type});
    const std::string before = to_riv(file);
    object.set(changed_property(key));
    // A file that does not load fails whatever the change.
    if (diff_fails("a.riv", before, to_riv(file)) && !diff_fails("a.riv", before, before)) return true;
  }
  return false;
}

TEST(Sweep, EachPropertyOfRivesSchema) {
  constexpr std::uint32_t past_the_last_key = 2000;
  const rive::File host = pet_with_room();
  ASSERT_FALSE(diff_fails("a.riv", to_riv(host), to_riv(host)));
  Names blind;
  for (std::uint32_t number = 0; number < past_the_last_key; ++number) {
    const rive::PropertyInfo* info = property_info(Key{number});
    if (info == nullptr || !info->is_stored) continue;
    const std::string owner = info->owner ? name_of(*info->owner) : "several";
    if (is_listed_as_inert("rive", info->name, owner)) continue;
    bool has_owner = false;
    const auto shows_it = [&](const rive::TypeRow& row) {
      if (row.is_abstract || !has_property(row.type, Key{number})) return false;
      has_owner = true;
      return is_seen_somewhere(host, row.type, Key{number});
    };
    if (std::none_of(rive::type_rows.begin(), rive::type_rows.end(), shows_it) && has_owner)
      blind.push_back(fmt::format("{}.{}", owner, info->name));
  }
  EXPECT_THAT(blind, IsEmpty());
}

/// The pairs that a diff calls equivalent are drawn by the official runtime, in one run.
class DrawnSweep : public testing::Test, protected Project {
 protected:
  void add_if_equivalent(const std::string& ending, const std::string& before, const std::string& after) {
    if (diff_fails("a" + ending, before, after)) return;
    write(fmt::format("old/{}{}", ++count_, ending), before);
    write(fmt::format("new/{}{}", count_, ending), after);
  }

  void expect_the_same_pictures() const {
    ASSERT_GT(count_, 0);
    const Audit drawn = audit({"diff", "old", "new", "--render", "--select", "golden.pixels,visual.crash"});
    EXPECT_THAT(drawn.rules(), IsEmpty()) << drawn.json;
    EXPECT_THAT(drawn.passed, testing::Contains("golden.pixels"));
  }

 private:
  int count_ = 0;
};

TEST_F(DrawnSweep, EquivalentLottieFilesDrawTheSame) {
  const Json star = Json::parse(fixtures::star_lottie());
  Places places;
  add_places(star, {}, Json::json_pointer(), places);
  for (const auto& [kind, all] : places)
    for (const Json::json_pointer& place : all)
      // The exporter's version has a form of its own.
      if (place.to_string() != "/v") add_if_equivalent(".json", star.dump(), with_change_at(star, place).dump());
  expect_the_same_pictures();
}

TEST_F(DrawnSweep, EquivalentRiveFilesDrawTheSame) {
  constexpr std::uint32_t past_the_last_key = 2000;
  const rive::File original = pet();
  std::set<Type> types;
  for (std::size_t at = 0; at < original.objects.size(); ++at) {
    if (!types.insert(original.objects[at].type).second) continue;
    for (std::uint32_t number = 0; number < past_the_last_key; ++number) {
      const rive::PropertyInfo* info = property_info(Key{number});
      if (info == nullptr || !info->is_stored || !has_property(original.objects[at].type, Key{number})) continue;
      rive::File file = original;
      file.objects[at].set(changed_property(Key{number}));
      add_if_equivalent(".riv", to_riv(original), to_riv(file));
    }
  }
  expect_the_same_pictures();
}

}  // namespace
}  // namespace animaudit::test
