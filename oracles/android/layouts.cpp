#include "oracles/android/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "oracles/android/uses.hpp"
#include "oracles/app/libraries.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::android {
namespace {

using Kind = Use::Kind;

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

std::string attribute_mark(const app::Library& library) { return fmt::format(":{}", library.kind()); }
std::string view_name(const app::Library& library) { return fmt::format("{}AnimationView", library.name()); }

class LayoutReader final : public pugi::xml_tree_walker {
 public:
  LayoutReader(const app::Library& library, const std::string& path, const std::string& xml, const Strings& strings,
               LayoutViews& views, std::vector<Use>& uses)
      : library_(library), path_(path), xml_(xml), strings_(strings), views_(views), uses_(uses) {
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
    const bool has_attribute =
        std::any_of(node.attributes_begin(), node.attributes_end(), [&](const pugi::xml_attribute& each) {
          return std::string_view(each.name()).find(attribute_mark(library_)) != std::string_view::npos;
        });
    if (has_attribute || std::string_view(node.name()).ends_with(view_name(library_)))
      &library_ == &app::rive_library() ? read_rive_view() : read_lottie_view();
    return true;
  }

 private:
  /// By its name after any prefix. What `tools:` sets is never built into the app.
  pugi::xml_attribute attribute(std::string_view name) const {
    for (const pugi::xml_attribute& each : node_.attributes()) {
      const std::string_view full = each.name();
      if (full.substr(full.find(':') + 1) == name && !full.starts_with("tools:")) return each;
    }
    return {};
  }

  void add(Kind kind, std::string name, std::string_view through, std::vector<Target> targets = {}) {
    const auto start = static_cast<std::size_t>(node_.offset_debug());
    const std::size_t at = xml_.find(attribute(through).name(), start);
    uses_.push_back({.kind = kind,
                     .name = std::move(name),
                     .targets = std::move(targets),
                     .through = std::string(through),
                     .path = path_,
                     .line = line_at(at != std::string::npos ? at : start)});
  }

  /// Empty if the attribute is absent; nothing, with a use that says so, if its value is not known.
  std::optional<std::string> value(std::string_view name) {
    std::string written = attribute(name).value();
    if (written.starts_with("@string/") && strings_.contains(written.substr(8))) return strings_.at(written.substr(8));
    if (written == "@null") return "";
    if (written.starts_with("@raw/") || (!written.starts_with('@') && !written.starts_with('?'))) return written;
    add(Kind::unchecked, fmt::format("{} is known only at run time", text::quoted(written)), name);
    return std::nullopt;
  }

  /// False if it shows a file from the address in the attribute `url`.
  bool add_view(const Target& shown, std::string_view url) {
    const bool is_remote = shown.file.name.empty() && !attribute(url).empty();
    if (const std::string id = attribute("id").value(); !id.empty())
      views_.push_back({id.substr(id.find('/') + 1), std::string(path::stem(path_)), shown, is_remote});
    if (is_remote) add(Kind::unchecked, "its file is downloaded at run time", url);
    return !is_remote;
  }

  void read_lottie_view() {
    const std::string resource = value("lottie_rawRes").value_or("");
    const std::string asset = value("lottie_fileName").value_or("");
    const bool is_raw = resource.starts_with("@raw/");
    if (is_raw && !asset.empty())
      add(Kind::misuse, "the view also has lottie_rawRes, and throws when it is given both", "lottie_fileName");
    const Target shown{
        {is_raw ? app::FileName::Way::raw : app::FileName::Way::asset, is_raw ? resource.substr(5) : asset, path_}};
    if (!add_view(shown, "lottie_url")) return;
    const std::vector<Target> targets = shown.file.name.empty() ? std::vector<Target>{} : std::vector{shown};
    if (!targets.empty()) add(Kind::resource, shown.file.name, is_raw ? "lottie_rawRes" : "lottie_fileName", targets);
    if (!attribute("lottie_imageAssetsFolder").empty())
      add(Kind::images, value("lottie_imageAssetsFolder").value_or(""), "lottie_imageAssetsFolder", targets);
    if (!attribute("lottie_defaultFontFileExtension").empty())
      add(Kind::fonts, "", "lottie_defaultFontFileExtension", targets);
    if (attribute("lottie_enableMergePathsForKitKatAndAbove").as_bool())
      add(Kind::merge_paths, "", "lottie_enableMergePathsForKitKatAndAbove", targets);
  }

  void read_rive_view() {
    const std::string resource = value("riveResource").value_or("");
    const Target shown{{.name = resource.starts_with("@raw/") ? resource.substr(5) : "", .from = path_},
                       value("riveArtboard")};
    if (!add_view(shown, "riveUrl")) return;
    const std::vector<Target> targets = shown.file.name.empty() ? std::vector<Target>{} : std::vector{shown};
    if (!shown.file.name.empty()) add(Kind::resource, shown.file.name, "riveResource", targets);
    add(Kind::shown, "", "riveResource", {shown});
    if (!attribute("riveAssetLoaderClass").empty()) add(Kind::loader, "", "riveAssetLoaderClass", targets);
    if (!shown.artboard.value_or("").empty()) add(Kind::artboard, *shown.artboard, "riveArtboard", targets);
    for (const auto& [kind, name] :
         {std::pair(Kind::animation, "riveAnimation"), std::pair(Kind::machine, "riveStateMachine")})
      if (const std::string wanted = value(name).value_or(""); !wanted.empty()) add(kind, wanted, name, targets);
    if (attribute("riveAutoBind").as_bool()) add(Kind::bound_model, "", "riveAutoBind", targets);
  }

  const app::Library& library_;
  const std::string& path_;
  const std::string& xml_;
  const Strings& strings_;
  LayoutViews& views_;
  std::vector<Use>& uses_;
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
}

void read_layout(const app::Library& library, const std::string& path, const std::string& xml, const Strings& strings,
                 LayoutViews& views, std::vector<Use>& uses) {
  if (xml.find(attribute_mark(library)) == std::string::npos && xml.find(view_name(library)) == std::string::npos)
    return;
  LayoutReader reader(library, path, xml, strings, views, uses);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed) {
    document.traverse(reader);
  } else {
    uses.push_back({.kind = Kind::unreadable,
                    .name = fmt::format("is not well-formed XML: {}", parsed.description()),
                    .path = path,
                    .line = reader.line_at(static_cast<std::size_t>(parsed.offset))});
  }
}

}  // namespace animaudit::android
