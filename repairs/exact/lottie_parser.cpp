// Rewrites what a strict player's parser throws on, as the lenient players read it.

#include <algorithm>
#include <array>

#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/json_text.hpp"

namespace animaudit::repairs {
namespace {

/// Parts of the subjects of those findings that have one right answer.
constexpr std::array<std::string_view, 5> mendable{"null as the", "null in place of a point of a path",
                                                   "what a shape has before its `ty`",
                                                   "something other than true or false", "a path with fewer tangents"};

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

/// A tangent that is missing has no length.
void mend_tangents(Json& path) {
  for (const char* side : {"i", "o"}) {
    if (!path.contains(side) || !path[side].is_array()) continue;
    Json& tangents = path[side];
    const std::size_t spare = side[0] == 'o' && io::field(path, "c") != true ? 1 : 0;
    while (tangents.size() + spare < path["v"].size()) tangents.push_back(nullptr);
    for (Json& tangent : tangents) {
      if (tangent.is_null() || tangent.empty()) tangent = Json::array({0, 0});
      for (Json& number : tangent)
        if (number.is_null()) number = 0;
    }
  }
}

void mend_object(Json& object) {
  const bool is_path = io::field(object, "v").is_array();
  if (is_path) mend_tangents(object);
  Json mended = Json::object();
  if (io::field(object, "ty").is_string()) mended["ty"] = object["ty"];
  for (auto member = object.begin(); member != object.end(); ++member) {
    const std::string& key = member.key();
    const bool is_tangent = is_among(key, {"i", "o"}) && object.contains("t");
    if (member->is_null() && (is_tangent || is_among(key, {"to", "ti", "h", "nm", "cl", "ef", "refId",
                                                           "masksProperties", "markers", "chars", "fonts", "assets"})))
      continue;
    const bool is_flag =
        is_among(key, {"hd", "inv"}) || (key == "c" && is_path) || (key == "of" && object.contains("t"));
    mended[key] = is_flag && (member->is_number() || member->is_null()) ? Json(member->is_number() && *member != 0)
                                                                        : std::move(*member);
  }
  object = std::move(mended);
}

void mend_all(Json& json) {
  if (json.is_object()) mend_object(json);
  if (json.is_structured())
    for (Json& inner : json) mend_all(inner);
}

Edit mend_for_parsers(const Job& job, std::span<Target> /*targets*/) {
  const std::string old = unicode::to_plain_utf8(io::read_file(job.source, job.path));
  if (old.starts_with("PK") || old.starts_with("\x1F\x8B"))
    throw Refusal("a compressed file cannot be written back; repair the JSON in it, and pack that again");
  Json json = io::parse_json(old);
  mend_all(json);
  return {{{job.path, text_like(json, old)}}};
}

}  // namespace

const Repair lottie_parser{.done = "it is written as every parser takes it",
                           .applies =
                               [](const checks::Finding& finding, std::string_view) {
                                 return std::ranges::any_of(mendable, [&](std::string_view each) {
                                   return finding.subject.find(each) != std::string::npos;
                                 });
                               },
                           .make = mend_for_parsers};

}  // namespace animaudit::repairs
