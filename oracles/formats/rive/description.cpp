#include "oracles/formats/rive/description.hpp"

#include <fmt/core.h>

#include <span>

#include "oracles/formats/rive/media.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/io/image_size.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::rive {
namespace {

using Kind = Name::Kind;
using NameRun = std::span<const Name>;

double stored(const Object& object, Key key) { return io::shortest(static_cast<float>(object.number(key))); }

/// The names of each artboard or view model, its own first, in the scene's order.
std::vector<NameRun> runs_of(const Names& names, Kind kind) {
  std::vector<NameRun> runs;
  const auto begins_run = [](const Name& name) {
    return name.kind == Kind::artboard || name.kind == Kind::view_model || name.kind == Kind::enumeration ||
           name.kind == Kind::asset;
  };
  for (auto first = names.all.begin(); first != names.all.end();) {
    const auto last = std::find_if(std::next(first), names.all.end(), begins_run);
    if (first->kind == kind) runs.emplace_back(first, last);
    first = last;
  }
  return runs;
}

Json to_json(const Machine& machine) {
  Json json{{"name", machine.name()}, {"inputs", Json::array()}, {"layers", Json::array()}};
  for (const Object* input : machine.inputs)
    if (input != nullptr) json["inputs"].push_back({{"name", input->name()}, {"type", input_type(*input)}});
  for (const Layer& layer : machine.layers)
    json["layers"].push_back({{"name", layer.name()}, {"states", layer.states.size()}});
  return json;
}

Json to_json(const Artboard& artboard, NameRun names) {
  Json json{{"name", artboard.name()},
            {"width", stored(*artboard.object, Key::LayoutComponent_width)},
            {"height", stored(*artboard.object, Key::LayoutComponent_height)}};
  if (artboard.default_machine() != nullptr) json["default_state_machine"] = artboard.default_machine()->name();
  if (!names.front().detail.empty()) json["view_model"] = names.front().detail;
  for (const char* list : {"animations", "state_machines", "nested", "nested_inputs", "text_runs", "events"})
    json[list] = Json::array();
  for (const Animation& animation : artboard.animations)
    json["animations"].push_back({{"name", animation.name()},
                                  {"fps", animation.object->whole(Key::LinearAnimation_fps)},
                                  {"duration", animation.duration()},
                                  {"loop", name_of(animation.loop())}});
  for (const Machine& machine : artboard.machines) json["state_machines"].push_back(to_json(machine));
  for (const Name& name : names) {
    if (name.kind == Kind::nested) json["nested"].push_back({{"path", name.name}, {"artboard", name.detail}});
    if (name.kind == Kind::nested_input)
      json["nested_inputs"].push_back({{"name", name.name}, {"path", name.within}, {"type", name.type}});
    if (name.kind == Kind::text_run) json["text_runs"].push_back({{"name", name.name}, {"path", name.within}});
    if (name.kind == Kind::event) json["events"].push_back({{"name", name.name}});
  }
  return json;
}

Json view_model_to_json(NameRun names) {
  Json json{{"name", names.front().name}, {"properties", Json::array()}, {"instances", Json::array()}};
  for (const Name& name : names) {
    if (name.kind == Kind::instance) json["instances"].push_back(name.name);
    if (name.kind != Kind::property) continue;
    json["properties"].push_back({{"name", name.name}, {"type", name.type}});
    if (!name.detail.empty()) json["properties"].back()["of"] = name.detail;
  }
  return json;
}

Json to_json(const FileAsset& asset) {
  Json json{{"name", asset.name()},
            {"type", asset.kind()},
            {"embedded", asset.storage() == FileAsset::Storage::embedded},
            {"storage", name_of(asset.storage())},
            {"unique_name", asset.unique_name()},
            {"size", asset.bytes.size()}};
  if (const auto image = io::image_size(asset.bytes)) json.update({{"width", image->width}, {"height", image->height}});
  return json;
}

std::string line(int depth, std::string_view kind, std::string_view name, const std::string& remark = {}) {
  return fmt::format("{:{}}{} '{}'{}{}\n", "", 2 * depth, kind, unicode::printable_line(name),
                     remark.empty() ? "" : "  ", unicode::printable_line(remark));
}

std::string line(const Name& name) {
  const bool is_in_machine = name.kind == Kind::input || name.kind == Kind::layer;
  std::vector<std::string> remarks;
  if (!name.type.empty()) remarks.push_back(name.type);
  if (!name.within.empty() && !is_in_machine) remarks.push_back("at " + text::quoted(name.within));
  if (!name.detail.empty())
    remarks.push_back((name.kind == Kind::nested ? "shows " : "of ") + text::quoted(name.detail));
  return line(is_in_machine ? 2 : 1, name_of(name.kind), name.name, text::join(remarks, " "));
}

std::string_view kind_of(const Object& node) {
  return node.is(Type::Bone) ? "bone" : node.is(Type::Shape) ? "shape" : node.type == Type::Node ? "group" : "node";
}

std::string outline(const Artboard& artboard, NameRun names, bool is_default) {
  std::string out =
      "\n" +
      line(0, "artboard", artboard.name(),
           fmt::format("{} x {}{}{}", stored(*artboard.object, Key::LayoutComponent_width),
                       stored(*artboard.object, Key::LayoutComponent_height), is_default ? ", the default" : "",
                       names.front().detail.empty() ? "" : ", view model " + text::quoted(names.front().detail)));
  for (const Animation& animation : artboard.animations)
    out += line(1, "animation", animation.name(),
                fmt::format("{} at {} fps, {}", text::count_of(animation.duration(), "frame"), animation.fps(),
                            name_of(animation.loop())));
  for (const Name& name : names.subspan(1)) {
    if (name.kind == Kind::machine && name.offset == artboard.default_machine()->object->offset) {
      out += line(1, name_of(name.kind), name.name, "the default");
    } else if (name.kind != Kind::animation) {
      out += line(name);
    }
  }
  constexpr std::size_t deepest_shown = 20;
  for (const NamedNode& node : named_nodes(artboard))
    out += line(static_cast<int>(1 + std::min(node.depth, deepest_shown)), kind_of(*artboard.components[node.id]),
                node.name, fmt::format("at ({:.1f}, {:.1f})", node.origin[0], node.origin[1]));
  return out;
}

}  // namespace

void describe_nodes(const Document& document, Json& out) {
  for (std::size_t i = 0; i < out["artboards"].size(); ++i) {
    const Artboard& artboard = document.scene.artboards[i];
    Json& nodes = out["artboards"][i]["nodes"] = Json::array();
    for (const NamedNode& node : named_nodes(artboard))
      nodes.push_back({{"name", node.name},
                       {"type", kind_of(*artboard.components[node.id])},
                       {"parent", node.parent != 0 ? Json(artboard.components[node.parent]->name()) : Json()},
                       {"x", io::significant(node.origin[0])},
                       {"y", io::significant(node.origin[1])}});
  }
}

void describe(const Document& document, Json& out) {
  const Scene& scene = document.scene;
  out["format_version"] = fmt::format("{}.{}", document.file.major, document.file.minor);
  out["loads"] = document.loads();
  if (!document.names.has_every_path) out["nested_paths_cut"] = true;
  for (const char* list : {"artboards", "view_models", "enums", "assets"}) out[list] = Json::array();
  const std::vector<NameRun> artboards = runs_of(document.names, Kind::artboard);
  for (std::size_t i = 0; i < artboards.size(); ++i)
    out["artboards"].push_back(to_json(scene.artboards[i], artboards[i]));
  for (const NameRun run : runs_of(document.names, Kind::view_model))
    out["view_models"].push_back(view_model_to_json(run));
  for (const Enum& each : scene.enums) {
    Json values = Json::array();
    for (const Object* value : each.values) values.push_back(value->text(Key::DataEnumValue_key));
    out["enums"].push_back({{"name", each.name()}, {"values", std::move(values)}});
  }
  for (const FileAsset& asset : scene.assets) out["assets"].push_back(to_json(asset));
}

std::string outline(const Document& document) {
  std::string out =
      fmt::format("format {}.{}, {}, {}\n", document.file.major, document.file.minor,
                  text::count_of(document.size, "byte"), text::count_of(document.keyframe_count(), "keyframe"));
  const std::vector<NameRun> artboards = runs_of(document.names, Kind::artboard);
  for (std::size_t i = 0; i < artboards.size(); ++i) out += outline(document.scene.artboards[i], artboards[i], i == 0);
  if (!document.names.has_every_path) out += "\nThere are more nested paths than are listed.\n";
  for (const Kind kind : {Kind::view_model, Kind::enumeration}) {
    for (const NameRun run : runs_of(document.names, kind)) {
      out += "\n" + line(0, name_of(kind), run.front().name);
      for (const Name& name : run.subspan(1)) out += line(name);
    }
  }
  if (!document.scene.assets.empty()) out += '\n';
  for (const FileAsset& asset : document.scene.assets) {
    std::string remark = fmt::format(
        "{}, {}", name_of(asset.storage()),
        asset.bytes.empty() ? "as " + text::quoted(asset.unique_name()) : text::count_of(asset.bytes.size(), "byte"));
    if (const auto image = io::image_size(asset.bytes)) remark += fmt::format(", {} x {}", image->width, image->height);
    out += line(0, asset.kind(), asset.name(), remark);
  }
  return out;
}

}  // namespace animaudit::rive
