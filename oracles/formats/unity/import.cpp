#include "oracles/formats/unity/import.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "oracles/formats/unity/file.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::unity {
namespace {

/// By the last name of each path.
std::set<std::string> masked_in(const Value& clip) {
  constexpr std::string_view no_mask = "3";
  std::set<std::string> names;
  for (const Value& part : clip["transformMask"].items)
    if (const std::string& path = part["path"].text; part["weight"].text == "0" && clip["maskType"].text != no_mask)
      names.insert(path.substr(path.rfind('/') + 1));
  return names;
}

}  // namespace

double scale_factor_in(const std::string& meta) {
  static const RE2 line(R"(\bglobalScale: ([\d.eE+-]+))");
  double scale = 1;
  RE2::PartialMatch(meta, line, &scale);
  return scale;
}

std::optional<skin::Import> read_import(const io::Source& source, const std::string& model, const skin::Takes& takes) {
  const std::string text = io::text_if_any(source, model + ".meta");
  if (text.find("ModelImporter:") == std::string::npos) return std::nullopt;
  skin::Import import{.engine = "unity", .keeps_all_weights = text.find("skinWeightsMode: 1") != std::string::npos};
  import.scale = scale_factor_in(text);
  if (text.find("takeName:") == std::string::npos || !(takes.frame_rate > 0)) return import;
  Value meta;
  try {
    meta = parse_yaml(text);
  } catch (const io::ReadError&) {
    return import;
  }
  for (const Value& clip : meta["ModelImporter"]["animations"]["clipAnimations"].items) {
    const std::string& name = clip["takeName"].text;
    const auto take =
        name.empty() ? 0 : static_cast<std::size_t>(std::ranges::find(takes.names, name) - takes.names.begin());
    const auto first = io::parse_number(clip["firstFrame"].text);
    const auto last = io::parse_number(clip["lastFrame"].text);
    if (take >= takes.names.size() || !first || !last || !(*first <= *last)) continue;
    const double start = takes.starts.contains(takes.names[take]) ? takes.starts.at(takes.names[take]) : 0;
    // With Loop Pose, Unity blends the seam away by itself.
    import.cuts.push_back({clip["name"].text, take, *first / takes.frame_rate - start, *last / takes.frame_rate - start,
                           clip["loopTime"].text == "1" && clip["loopBlend"].text != "1",
                           clip["mirror"].text == "1" || io::parse_number(clip["cycleOffset"].text).value_or(0) != 0,
                           clip["mirror"].text == "1", masked_in(clip)});
  }
  return import;
}

}  // namespace animaudit::unity
