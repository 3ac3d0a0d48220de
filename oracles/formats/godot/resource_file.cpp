#include "oracles/formats/godot/resource_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::godot {

ResourceFile::ResourceFile(std::vector<Section> all) : sections(std::move(all)) {
  if (!sections.empty() && sections.front().tag.empty())
    throw io::ReadError(io::Fault::unreadable, "has a property before its first heading");
  for (std::size_t at = 0; at < sections.size(); ++at) {
    Section& section = sections[at];
    if (section.attributes["id"].exists()) by_id_[{section.tag, section.attributes["id"].text}] = at;
    // The text form has the main resource's type in its first line.
    if (section.tag == "resource" && at > 0 && section.type().empty())
      section.attributes.items.push_back(sections.front().attributes["type"]);
  }
}

const Section* ResourceFile::find(const Value& link) const {
  if (!is_link(link)) return nullptr;
  const std::string id = link.items.empty() ? fmt::format("{}", link.numbers.front()) : link.items.front().text;
  const auto found = by_id_.find({link.text == "SubResource" ? "sub_resource" : "ext_resource", id});
  return found != by_id_.end() ? &sections[found->second] : nullptr;
}

const Section* ResourceFile::main() const {
  const auto found = std::ranges::find(sections, "resource", &Section::tag);
  return found != sections.end() ? &*found : nullptr;
}

bool is_godot_3(const ResourceFile& file) {
  return !file.sections.empty() && file.sections.front().attributes["format"].text == "2";
}

bool is_link(const Value& value) {
  return (value.is_made_by("SubResource") || value.is_made_by("ExtResource")) &&
         value.items.size() + value.numbers.size() == 1;
}

const std::string& text_of(const Value& value) {
  static const std::string none;
  if (value.kind == Value::Kind::text) return value.text;
  return value.is_made_by("NodePath") && !value.items.empty() ? value.items.front().text : none;
}

bool is_binary(std::string_view head) { return head.starts_with("RSRC") || head.starts_with("RSCC"); }

ResourceFile read_resource(std::string bytes, const io::Limits& limits) {
  return ResourceFile(is_binary(bytes) ? read_binary_sections(bytes, limits)
                                       : read_text_sections(unicode::decode_text(std::move(bytes))));
}

}  // namespace animaudit::godot
