#include "oracles/formats/godot/import.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::godot {
namespace {

using Cut = skin::Import::Cut;

/// The names of the settings of a slice in Godot 4, and of a clip in Godot 3.
struct SliceKeys {
  std::string_view amount;
  std::string_view prefix;
  std::string_view loop;
};

void add_slices(const Value& settings, const SliceKeys& keys, std::size_t take, double fps, std::vector<Cut>& cuts) {
  constexpr std::size_t most_slices = 256;
  const std::size_t count = std::min<std::size_t>(io::parse_count(settings[keys.amount].text).value_or(0), most_slices);
  for (std::size_t slice = 1; slice <= count; ++slice) {
    const auto setting = [&](std::string_view name) -> const std::string& {
      return settings[fmt::format("{}{}/{}", keys.prefix, slice, name)].text;
    };
    const double from = io::parse_number(setting("start_frame")).value_or(0) / fps;
    const double to = io::parse_number(setting("end_frame")).value_or(0) / fps;
    if (from < to)
      cuts.push_back({setting("name"), take, from, to, setting(keys.loop) == "1" || setting(keys.loop) == "true"});
  }
}

std::vector<Cut> cuts_in(const Value& params, const skin::Takes& takes) {
  constexpr double usual_fps = 30;
  static const RE2 loop_word(R"((?i)[-_$](loop_mode|loop|cycle)$)");
  const double fps = io::parse_number(params["animation/fps"].text).value_or(usual_fps);
  std::vector<Cut> cuts;
  for (std::size_t take = 0; fps > 0 && take < takes.names.size(); ++take) {
    const std::string& name = takes.names[take];
    const std::size_t whole = cuts.size();
    cuts.push_back({.name = name, .take = take, .loops = RE2::PartialMatch(name, loop_word)});
    for (const Value& settings : params["_subresources"]["animations"].items) {
      if (as_imported(settings.key) != as_imported(name)) continue;
      if (settings["settings/loop_mode"].exists()) cuts[whole].loops = settings["settings/loop_mode"].text == "1";
      add_slices(settings, {"slices/amount", "slice_", "loop_mode"}, take, fps, cuts);
    }
    // Godot 3 cuts only the clip of this name, and then drops it.
    if (name != "default") continue;
    add_slices(params, {"animation/clips/amount", "animation/clip_", "loops"}, take, fps, cuts);
    if (params["animation/clips/amount"].exists() && cuts.size() > whole + 1)
      cuts.erase(cuts.begin() + static_cast<std::ptrdiff_t>(whole));
  }
  return cuts;
}

}  // namespace

std::string as_imported(std::string name) {
  static const RE2 dropped(R"((?i)[-_$](loop_mode|loop|cycle)$|[^\pL\pN])");
  RE2::GlobalReplace(&name, dropped, "");
  return name;
}

std::optional<skin::Import> read_import(const io::Source& source, const std::string& model, const skin::Takes& takes) {
  const std::string text = io::text_if_any(source, model + ".import");
  if (text.empty()) return std::nullopt;
  skin::Import import{.engine = "godot"};
  try {
    for (const Section& section : takes.names.empty() ? std::vector<Section>{} : read_text_sections(text))
      if (section.tag == "params") {
        import.cuts = cuts_in(section.properties, takes);
        import.scale = io::parse_number(section.properties["nodes/root_scale"].text).value_or(1);
      }
  } catch (const io::ReadError&) {
    import.cuts.clear();
  }
  return import;
}

}  // namespace animaudit::godot
