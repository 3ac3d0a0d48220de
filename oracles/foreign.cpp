#include "oracles/foreign.hpp"

#include <algorithm>
#include <array>

#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pickled_arrays.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit {
namespace {

constexpr std::string_view export_scene = "export it as glTF and check that";
constexpr std::string_view export_capture = "export it as BVH and check that";
constexpr std::string_view record_trace = "check the file that it was imported from, or record a trace of it";
constexpr std::string_view none_yet = "add it to `exclude` once another tool checks it";

constexpr Foreign spine{"Spine", none_yet};
constexpr Foreign dragon_bones{"DragonBones", none_yet};
constexpr Foreign usd{"USD", export_scene};
constexpr Foreign unity_binary{"Unity's binary assets", "set Asset Serialization to Force Text"};

constexpr Foreign no_text{"text with zero bytes, as UTF-16 without a byte-order mark and a damaged file have",
                          "save it as UTF-8, or restore it"};
constexpr Foreign no_pickle{"a damaged pickle", "restore it, or add it to `exclude`"};

bool has_all(std::string_view head, std::initializer_list<std::string_view> parts) {
  return std::all_of(parts.begin(), parts.end(), [&](auto part) { return head.find(part) != std::string_view::npos; });
}

bool has_any(std::string_view head, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](auto part) { return head.find(part) != std::string_view::npos; });
}

bool starts_with_zeros(std::string_view head) { return head.substr(0, 2).find('\0') != std::string_view::npos; }

/// Other programs keep text under these endings, such as settings, templates and search paths.
bool is_damaged_pickle(std::string_view head) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < '\t'; };
  return !pickle::may_be_pickle(head) && std::ranges::any_of(head, is_control);
}

/// A package of Unreal lists the classes that it uses near its start. What is no package shows nothing of what it
/// holds.
bool may_be_unreal_animation(std::string_view head) {
  constexpr std::string_view magic = "\xC1\x83\x2A\x9E";
  return !head.starts_with(magic) || has_any(head, {"AnimSequence", "AnimMontage", "AnimBlueprint", "AnimComposite",
                                                    "BlendSpace", "LevelSequence", "PaperFlipbook"});
}

struct Sign {
  std::string_view ending;
  Foreign format;
  /// Null if the ending is enough.
  bool (*fits)(std::string_view head) = nullptr;
};

constexpr std::uint64_t sign_size = 16'384;

constexpr auto signs = std::to_array<Sign>({
    {".abc", {"Alembic", export_scene}},
    {".amc", {"Acclaim motion", export_capture}},
    {".anim", {"Maya's animation or Unity's binary one", "in Unity, set Asset Serialization to Force Text"}},
    {".blend", {"Blender", export_scene}},
    {".bvh.gz", {"compressed BVH", "unpack it and check that"}},
    {".controller", unity_binary},
    {".csv", no_text, starts_with_zeros},
    {".dae", {"COLLADA", export_scene}},
    {".dbbin", dragon_bones},
    {".flr", {"Flare", none_yet}},
    {".htr", {"Motion Analysis HTR", export_capture}},
    {".joblib", no_pickle, is_damaged_pickle},
    {".motion3.json", {"Live2D motion", none_yet}},
    {".json", spine,
     [](std::string_view head) {
       return has_all(head, {R"("skeleton")", R"("spine")"}) && has_any(head, {R"("hash")", R"("slots")"});
     }},
    {".json", no_text, starts_with_zeros},
    {"_ske.json", dragon_bones, [](std::string_view head) { return has_any(head, {R"("armature")"}); }},
    {".md5anim", {"MD5", export_scene}},
    {".mot", no_text, starts_with_zeros},
    {".mvnx", {"Xsens MVNX", export_capture}},
    {".npy.gz", {"compressed arrays", "unpack it and check that"}},
    {".overridecontroller", unity_binary},
    {".ozz", {"ozz-animation", record_trace}},
    {".pag", {"PAG", none_yet}, [](std::string_view head) { return head.starts_with("PAG"); }},
    {".pickle", no_pickle, is_damaged_pickle},
    {".pkl", no_pickle, is_damaged_pickle},
    {".playable", unity_binary},
    {".psa", {"Unreal animation", record_trace}},
    {".pt", no_pickle, is_damaged_pickle},
    {".pth", no_pickle, is_damaged_pickle},
    {".rev", {"Rive editor backup", "export it as .riv and check that"}},
    {".scn",
     {"Godot's binary scenes", "save it as .tscn"},
     [](std::string_view head) { return head.starts_with("RSRC") || head.starts_with("RSCC"); }},
    {".skel", spine},
    {".skel.bytes", spine},
    {".spine", spine},
    {".svga", {"SVGA", none_yet}},
    {".tres", no_text, starts_with_zeros},
    {".tscn", no_text, starts_with_zeros},
    {".tsv", no_text, starts_with_zeros},
    {".txt", no_text, starts_with_zeros},
    {".uasset", {"Unreal animation", record_trace}, may_be_unreal_animation},
    {".usd", usd},
    {".usda", usd},
    {".usdc", usd},
    {".usdz", usd},
    {".vmd", {"MMD motion", export_scene}},
});

}  // namespace

std::optional<Foreign> foreign_format(const io::Source& source, const std::string& path) {
  const std::string name = text::to_lower(path::file_name(path));
  std::optional<std::string> head;
  for (const Sign& sign : signs) {
    if (name.size() <= sign.ending.size() || !name.ends_with(sign.ending)) continue;
    if (sign.fits == nullptr) return sign.format;
    if (!head) head = io::peek(source, path, std::min(sign_size, source.stat(path).size));
    if (unicode::is_utf16(*head)) head = unicode::to_plain_utf8(std::move(*head));
    if (sign.fits(*head)) return sign.format;
  }
  return std::nullopt;
}

bool has_foreign_extension(std::string_view path) {
  const std::string name = text::to_lower(path::file_name(path));
  return std::any_of(signs.begin(), signs.end(),
                     [&](const Sign& sign) { return sign.fits == nullptr && name.ends_with(sign.ending); });
}

}  // namespace animaudit
