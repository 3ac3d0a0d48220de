#include "oracles/project/gradle/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::project::gradle {
namespace {

using Action = Use::Action;

/// Quotes keep the spaces at the ends of a resource string, and a backslash keeps the next character.
std::string unescaped(std::string_view value) {
  std::string plain;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '"') continue;
    if (value[i] == '\\' && i + 1 < value.size()) ++i;
    plain += value[i];
  }
  return plain;
}

/// A style that names no parent extends the one that its own name begins with.
std::string_view parent_of(std::string_view style, const pugi::xml_attribute& parent) {
  const std::string_view written = parent.value();
  if (!parent.empty()) return written.substr(written.find('/') + 1);
  return style.find('.') != std::string_view::npos ? style.substr(0, style.rfind('.')) : "";
}

/// A view of the app's own may extend the player's, and is then told by its attributes.
std::string attribute_mark(const Player& player) { return fmt::format(":{}", player.kind); }

class LayoutReader final : public pugi::xml_tree_walker {
 public:
  LayoutReader(const Player& player, const std::string& path, const std::string& xml, const Strings& strings,
               Markup& markup)
      : player_(player), path_(path), xml_(xml), strings_(strings), markup_(markup) {
    for (std::size_t at = 0; at < xml.size(); ++at)
      if (xml[at] == '\n' || (xml[at] == '\r' && xml[at + 1] != '\n')) line_ends_.push_back(at);
  }

  std::size_t line_at(std::size_t offset) const {
    return static_cast<std::size_t>(std::lower_bound(line_ends_.begin(), line_ends_.end(), offset) -
                                    line_ends_.begin()) +
           1;
  }

  bool for_each(pugi::xml_node& node) override {
    node_ = node;
    add_style();
    const bool has_attribute =
        std::any_of(node.attributes_begin(), node.attributes_end(), [&](const pugi::xml_attribute& each) {
          return std::string_view(each.name()).find(attribute_mark(player_)) != std::string_view::npos;
        });
    if (has_attribute || std::string_view(node.name()).ends_with(view_.class_name)) read_view();
    return true;
  }

 private:
  /// Gives the element the items of its style, and of that style's parents, after its own attributes.
  void add_style() {
    constexpr int most_parents = 16;
    std::string style = node_.attribute("style").value();
    for (int step = 0; step < most_parents && strings_.contains(style); ++step, style = strings_.at(style)) {
      const std::string prefix = style + "/";
      for (auto item = strings_.lower_bound(prefix); item != strings_.end() && item->first.starts_with(prefix); ++item)
        node_.append_attribute(("style:" + item->first.substr(prefix.size())).c_str()) = item->second.c_str();
    }
  }

  /// By its name after any prefix. What `tools:` sets is never built into the app.
  pugi::xml_attribute attribute(std::string_view name) const {
    for (const pugi::xml_attribute& each : node_.attributes()) {
      const std::string_view full = each.name();
      if (full.substr(full.find(':') + 1) == name && !full.starts_with("tools:")) return each;
    }
    return {};
  }

  void add(Use use, std::string_view through) {
    const auto start = static_cast<std::size_t>(node_.offset_debug());
    const std::size_t at = xml_.find(attribute(through).name(), start);
    use.through = through;
    use.path = path_;
    use.line = line_at(at != std::string::npos ? at : start);
    markup_.uses.push_back(std::move(use));
  }

  /// Empty if the attribute is absent; nothing, with a use that says so, if its value is not known.
  std::optional<std::string> value(std::string_view name) {
    std::string written = attribute(name).value();
    if (written.starts_with("@string/") && strings_.contains(written.substr(8))) return strings_.at(written.substr(8));
    if (written == "@null") return "";
    if (written.starts_with("@raw/") || (!written.starts_with('@') && !written.starts_with('?'))) return written;
    add({.action = Action::unchecked, .name = fmt::format("{} is known only at run time", text::quoted(written))},
        name);
    return std::nullopt;
  }

  Target shown_file() {
    const std::string resource = value(view_.raw_resource).value_or("");
    const std::string asset = value(view_.asset).value_or("");
    const bool is_raw = resource.starts_with("@raw/");
    if (is_raw && !asset.empty())
      add({.action = Action::misuses,
           .name = fmt::format("the view also has {}, and throws when it is given both", view_.raw_resource)},
          view_.asset);
    return {{is_raw ? FileName::Way::raw : FileName::Way::asset, is_raw ? resource.substr(5) : asset, path_},
            view_.scene.empty() ? std::nullopt : value(view_.scene)};
  }

  void read_view() {
    const Target shown = shown_file();
    const bool has_file = !shown.file.name.empty();
    const bool is_remote = !has_file && !attribute(view_.url).empty();
    if (const std::string id = attribute("id").value(); !id.empty())
      markup_.views.push_back({id.substr(id.find('/') + 1), std::string(path::stem(path_)), shown, is_remote});
    if (is_remote)
      return add({.action = Action::unchecked, .name = "its file is downloaded at run time", .is_downloaded = true},
                 view_.url);

    const std::vector<Target> targets = has_file ? std::vector{shown} : std::vector<Target>{};
    if (has_file)
      add({.action = Action::loads, .name = shown.file.name, .targets = targets},
          shown.file.way == FileName::Way::raw ? view_.raw_resource : view_.asset);
    if (!view_.scene.empty()) add({.action = Action::shows, .targets = {shown}}, view_.raw_resource);
    for (const LayoutView::Attribute& each : view_.others) {
      using enum LayoutView::Attribute::Counts;
      const pugi::xml_attribute written = attribute(each.name);
      const std::string name =
          each.counts == by_value || each.counts == by_any_value ? value(each.name).value_or("") : "";
      if (each.counts == if_true ? written.as_bool() : each.counts == by_value ? !name.empty() : !written.empty())
        add({.action = each.action, .kind = each.kind, .name = name, .targets = targets}, each.name);
    }
  }

  const Player& player_;
  const LayoutView& view_ = player_.layout;
  const std::string& path_;
  const std::string& xml_;
  const Strings& strings_;
  Markup& markup_;
  std::vector<std::size_t> line_ends_;
  pugi::xml_node node_;
};

}  // namespace

void read_strings(const std::string& xml, Strings& strings) {
  pugi::xml_document document;
  document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  for (const pugi::xml_node& node : document.child("resources").children("string"))
    strings.emplace(node.attribute("name").value(), unescaped(text::trim(node.text().get())));
  for (const pugi::xml_node& node : document.child("resources").children("item"))
    if (std::string_view(node.attribute("type").value()) == "raw")
      strings.emplace(std::string("@raw/") + node.attribute("name").value(), text::trim(node.text().get()));
  for (const pugi::xml_node& node : document.child("resources").children("style")) {
    const std::string_view name = node.attribute("name").value();
    const std::string style = fmt::format("@style/{}", name);
    strings.emplace(style, fmt::format("@style/{}", parent_of(name, node.attribute("parent"))));
    for (const pugi::xml_node& item : node.children("item"))
      strings.emplace(fmt::format("{}/{}", style, item.attribute("name").value()), text::trim(item.text().get()));
  }
}

void read_layout(const Player& player, const std::string& path, const std::string& xml, const Strings& strings,
                 Markup& markup) {
  if (xml.find(attribute_mark(player)) == std::string::npos && xml.find(player.layout.class_name) == std::string::npos)
    return;
  LayoutReader reader(player, path, xml, strings, markup);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed) {
    document.traverse(reader);
  } else {
    markup.uses.push_back({.action = Action::unreadable,
                           .name = fmt::format("is not well-formed XML: {}", parsed.description()),
                           .path = path,
                           .line = reader.line_at(static_cast<std::size_t>(parsed.offset))});
  }
}

}  // namespace animaudit::project::gradle
