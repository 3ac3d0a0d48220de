// Rules on a Rive file's images and fonts.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/rive/links.hpp"
#include "oracles/formats/rive/media.hpp"
#include "oracles/io/image_size.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::checks {
namespace {

using rive::FileAsset;
using rive::Key;
using rive::Type;

constexpr Option supplied{.key = "supplied",
                          .type = OptionType::texts,
                          .doc = "Patterns for the assets that the app's own code supplies, by name or unique name."};
constexpr Option allow_hosted{.key = "allow_hosted",
                              .type = OptionType::flag,
                              .fallback = 0,
                              .doc = "Whether assets may be downloaded at run time."};

bool is_among(const FileAsset& asset, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return pattern::name_matches(pattern, asset.name()) || pattern::name_matches(pattern, asset.unique_name());
  });
}

/// As `res/raw` would have it spelt.
std::string as_resource_name(std::string_view name) {
  std::string plain = text::to_lower(name);
  std::replace_if(plain.begin(), plain.end(), [](char c) { return !text::is_digit(c) && (c < 'a' || c > 'z'); }, '_');
  return plain;
}

/// The stems of the files that ship with this one: those of its package, or of its folder and its module.
std::set<std::string> shipped_names(Context& context) {
  const auto add_to = [](std::set<std::string>& names, const std::string& file) {
    static const std::set<std::string> media{"",     ".png", ".jpg", ".jpeg", ".webp",
                                             ".ttf", ".otf", ".wav", ".mp3",  ".flac"};
    if (media.contains(path::extension(file))) names.insert(as_resource_name(path::stem(file)));
  };
  const auto packaged = split_packaged(context.path());
  const std::string place = packaged ? packaged->first : path::parent(context.path());
  return context.memo().once("media shipped in\n" + place, [&](const io::Source& source) {
    std::set<std::string> names;
    if (packaged) {
      for (const Member& file : packaged_files(source, place)) add_to(names, file.original);
      return names;
    }
    for (const io::Entry& entry : source.list(place))
      if (entry.type == io::EntryType::file) add_to(names, entry.name);
    for (const std::string& file : project::files_placed_with(source, context.path())) add_to(names, file);
    return names;
  });
}

void check_assets(const rive::Document& document, Context& context) {
  std::optional<std::set<std::string>> shipped;
  for (const FileAsset& asset : document.scene.assets) {
    const auto report = [&](const std::string& fault) {
      context.report({.message = fmt::format("the {} {} {}", asset.kind(), text::quoted(asset.name()), fault),
                      .subject = asset.unique_name(),
                      .offset = asset.object->offset});
    };
    const FileAsset::Storage storage = asset.storage();
    if (storage == FileAsset::Storage::embedded) {
      if (asset.object->is(Type::ImageAsset) && !io::image_size(asset.bytes))
        report("is no PNG, JPEG or WebP, so it shows nothing");
      continue;
    }
    if (is_among(asset, context.texts(supplied)) ||
        (storage == FileAsset::Storage::hosted && context.flag(allow_hosted)))
      continue;
    if (!shipped) shipped = shipped_names(context);
    if (shipped->contains(as_resource_name(asset.unique_name())) ||
        shipped->contains(as_resource_name(path::stem(asset.name()))))
      continue;
    report(storage == FileAsset::Storage::hosted
               ? "is hosted, so it is downloaded at run time and is missing offline"
               : fmt::format("is referenced, and no file named {} ships with it", text::quoted(asset.unique_name())));
  }
}

std::optional<Complaint> validate_runs(const Setting& runs) {
  for (const Setting& run : runs.items)
    if (!run.is_texts())
      return Complaint{
          fmt::format("the text of the run {} must be a string or a list of strings", text::quoted(run.key)), run.line};
  return std::nullopt;
}

constexpr Option declared_text{.key = "text",
                               .type = OptionType::texts,
                               .doc = "Text that every embedded font must be able to draw.",
                               .is_contract = true};
constexpr Option fonts{
    .key = "fonts", .type = OptionType::texts, .doc = "Patterns for the fonts that `text` applies to, if not all."};
constexpr Option runs{.key = "runs",
                      .type = OptionType::table,
                      .doc = "For each named text run, the text that its own font must be able to draw.",
                      .is_contract = true,
                      .validate = validate_runs};

void check_font(const FileAsset& font, const std::string& wanted, std::string_view whose,
                std::optional<Severity> severity, Context& context) {
  const auto missing = rive::missing_glyphs(font.bytes, wanted);
  if (missing && missing->empty()) return;
  std::vector<std::string> characters;
  for (const char32_t character : missing.value_or(U"")) {
    std::string letter;
    unicode::append_utf8(letter, character);
    characters.push_back(fmt::format("'{}' (U+{:04X})", letter, static_cast<std::uint32_t>(character)));
  }
  context.report(
      {.message = fmt::format("the font {} cannot draw {}{}", text::quoted(font.name()), whose,
                              missing ? ": it lacks " + text::listing(characters, 8) : ": its data is damaged"),
       .subject = font.unique_name(),
       .offset = font.object->offset,
       .severity = severity,
       .parts = parts_named(characters)});
}

/// Each text run with its font, which is null unless it is embedded.
std::vector<std::pair<const rive::Object*, const FileAsset*>> runs_of(const rive::Scene& scene) {
  std::vector<std::pair<const rive::Object*, const FileAsset*>> all;
  for (const rive::Artboard& artboard : scene.artboards) {
    for (const rive::Object* run : artboard.components) {
      if (!is_a(run, Type::TextValueRun)) continue;
      const rive::Object* style = rive::at(artboard.components, run->whole(Key::TextValueRun_styleId));
      const FileAsset* font =
          is_a(style, Type::TextStyle) ? rive::at(scene.assets, style->whole(Key::TextStyle_fontAssetId)) : nullptr;
      all.emplace_back(run,
                       font != nullptr && font->object->is(Type::FontAsset) && !font->bytes.empty() ? font : nullptr);
    }
  }
  return all;
}

void check_declared_runs(const rive::Scene& scene, const Setting& declared, Context& context) {
  const auto all = runs_of(scene);
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& each : all) names.emplace_back(each.first->name());
  for (const Setting& wanted : declared.items) {
    if (std::find(names.begin(), names.end(), wanted.key) == names.end())
      context.cannot_evaluate(
          fmt::format("there is no text run {}{}", text::quoted(wanted.key), text::suggestion(wanted.key, names)),
          wanted.key);
    for (const auto& [run, font] : all) {
      if (run->name() != wanted.key) continue;
      if (font == nullptr) {
        context.cannot_evaluate(fmt::format("the font of the run {} is not embedded", text::quoted(wanted.key)),
                                wanted.key);
      } else {
        check_font(*font, text::join(wanted.texts(), " "), "the text declared for " + text::quoted(wanted.key),
                   std::nullopt, context);
      }
    }
  }
}

void check_glyphs(const rive::Document& document, Context& context) {
  const rive::Scene& scene = document.scene;
  if (const Setting* declared = context.setting(runs)) check_declared_runs(scene, *declared, context);
  std::map<const FileAsset*, std::string> own_text;
  for (const auto& [run, font] : runs_of(scene))
    if (font != nullptr) own_text[font].append(run->text(Key::TextValueRun_text));

  const std::string wanted = text::join(context.texts(declared_text), " ");
  bool has_font = false;
  for (const FileAsset& font : scene.assets) {
    if (!font.object->is(Type::FontAsset) || font.bytes.empty()) continue;
    if (own_text.contains(&font)) check_font(font, own_text[&font], "the file's own text", Severity::warning, context);
    if (context.setting(fonts) != nullptr && !is_among(font, context.texts(fonts))) continue;
    has_font = true;
    if (!wanted.empty()) check_font(font, wanted, "the declared text", std::nullopt, context);
  }
  if (has_font || context.setting(runs) != nullptr) return;
  // A file with no text at all has nothing to draw it with, so one declaration can cover a whole folder.
  if (!wanted.empty() && !runs_of(scene).empty())
    return context.cannot_evaluate("the file has text, and no embedded font that the declaration covers");
  context.skip("it embeds no font");
}

}  // namespace

const Rule rive_asset{
    .id = "rive.asset",
    .severity = Severity::warning,
    .release_severity = Severity::error,
    .summary = "An image, font or sound is not in the Rive file and does not ship with it.",
    .why = "The file loads all the same, with a hole where the asset should be.",
    .fix = "Embed the asset, ship it with the app, or list it under `supplied` if the app's code provides it.",
    .details =
        "An asset counts as shipped if a file with its name or its unique name is in the Rive file's package, in its "
        "folder, or in its module's `assets` or `res/raw`. Case and punctuation may differ. An embedded image that "
        "cannot be decoded is reported too.",
    .example = "[rules]\n\"rive.asset\" = { supplied = [\"avatar*\"], allow_hosted = true }\n",
    .options = {&supplied, &allow_hosted},
    .checks = {on<check_assets>()}};

const Rule rive_glyphs{
    .id = "rive.glyphs",
    .summary = "An embedded font cannot draw text that the app will set.",
    .why = "The editor cuts a font down to the glyphs in use, so a score or a translation shows as gaps.",
    .fix = "In the editor, set the font's export to include those glyphs.",
    .details =
        "Text that is stored in the Rive file itself is checked even if no option is set. A glyph that is missing for "
        "it is a warning.",
    .example = "[rules.\"rive.glyphs\"]\ntext = [\"0123456789\"]\nruns = { greeting = [\"Hello\", \"Grüß dich\"] }\n",
    .options = {&declared_text, &fonts, &runs},
    .checks = {on<check_glyphs>()}};

}  // namespace animaudit::checks
