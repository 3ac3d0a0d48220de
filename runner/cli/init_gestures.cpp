// `animaudit init --gestures`: writes a gesture project for some art.

#include <fmt/core.h>

#include "oracles/formats/rive/document.hpp"
#include "oracles/gesture/art_survey.hpp"
#include "oracles/gesture/starter.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/init.hpp"
#include "runner/cli/terminal.hpp"

// `init --gestures`: a gesture project in the working directory, or one more character in it.
namespace animaudit::runner {
namespace {

std::string read_art_file(const io::Source& source, const std::string& path) {
  try {
    return io::read_file(source, path);
  } catch (const io::ReadError& error) {
    throw UserError(fmt::format("{} {}", path, error.what()));
  }
}

/// For the artboard in which the most roles are found.
gesture::Manifest manifest_for(const std::string& path, const std::string& bytes) {
  std::optional<rive::Document> art;
  try {
    art.emplace(bytes);
  } catch (const io::ReadError& error) {
    throw UserError(fmt::format("{} {}", path, error.what()));
  }
  if (!art->loads()) throw UserError(fmt::format("the runtime refuses {}: {}", path, art->verdict.all.front().message));
  gesture::Manifest best;
  for (const rive::Artboard& artboard : art->scene.artboards)
    if (gesture::Manifest guess = gesture::guess_manifest(artboard); guess.groups.size() > best.groups.size())
      best = std::move(guess);
  if (best.pivots.empty())
    throw UserError(fmt::format(
        "{} shows no node named as a body, a head or an arm. Name those groups in the editor and mark the names for "
        "export; `animaudit inspect` lists the names that it has",
        path));
  best.name = path::stem(path);
  best.art = path::file_name(path);
  return best;
}

std::string outline_roles(const gesture::Manifest& manifest) {
  std::string out = reports::console_line("In the artboard " + text::quoted(manifest.artboard) + ":") + '\n';
  std::vector<std::string> missing;
  for (const std::string role : {"root", "body", "head", "arm_left", "arm_right", "eyes", "mouth"})
    if (!manifest.groups.contains(role)) missing.push_back(role);
  for (const auto& [role, node] : manifest.groups) {
    std::string line = fmt::format("  {:<14}{}", role, text::quoted(node));
    if (const auto pivot = manifest.pivots.find(role); pivot != manifest.pivots.end())
      line += fmt::format(", turns about ({}, {})", pivot->second[0], pivot->second[1]);
    if (manifest.floating.contains(role)) line += ", floats without an arm";
    if (manifest.rest_angles.contains(role)) line += fmt::format(", is drawn {}° out", manifest.rest_angles.at(role));
    out += reports::console_line(line) + '\n';
  }
  return missing.empty()
             ? out
             : out + fmt::format("No node was found for {}; add them to the group_map if the art has them.\n",
                                 text::listing(missing, missing.size()));
}

}  // namespace

int init_gestures(const std::string& art_file, bool force) {
  const DiskWorkspace workspace(Request{});
  const io::Source& source = workspace.source();
  const auto exists = [&](const std::string& path) { return source.stat(path).type != io::EntryType::missing; };
  const std::string art_path = workspace.normalise(art_file);
  if (!exists(art_path)) throw UserError(fmt::format("{} does not exist", art_path));
  const std::string art = read_art_file(source, art_path);
  gesture::Manifest manifest = manifest_for(art_path, art);
  const std::string folder = "characters/" + manifest.name;

  std::map<std::string, std::string> files{{path::join(folder, manifest.art), art}};
  if (const std::string svg = path::join(path::parent(art_path), manifest.name + ".svg"); exists(svg)) {
    manifest.svg = path::file_name(svg);
    files[path::join(folder, manifest.svg)] = read_art_file(source, svg);
  }
  std::erase_if(
      files, [&](const auto& file) { return exists(file.first) && read_art_file(source, file.first) == file.second; });
  files[folder + "/manifest.json"] = io::to_text(to_json(manifest));
  for (const auto& [path, bytes] : files)
    if (exists(path) && !force) throw UserError(fmt::format("{} exists; --force replaces it", path));
  // The defaults and the recordings serve every character, so a second one leaves them alone.
  if (const std::string defaults = "config/animation_defaults.json"; !exists(defaults)) {
    const std::vector<std::string> gestures = gesture::recorded_gestures(source, ".");
    files[defaults] = io::to_text(gesture::starter_defaults(gestures));
    if (std::find(gestures.begin(), gestures.end(), gesture::idle_gesture) == gestures.end())
      files["mocap/idle.json"] = gesture::starter_idle().dump() + '\n';
  }
  if (!exists("video")) files["video/.gitkeep"] = "";
  for (const auto& [path, bytes] : files) {
    io::write_atomically(path, bytes);
    print(reports::console_line("wrote  " + path) + '\n');
  }
  print(outline_roles(manifest));
  print(
      "To add a gesture, save its landmarks as video/GESTURE.json or .csv, and add its name to \"gestures\" in "
      "config/animation_defaults.json. Then run `animaudit derive . --out out`.\n");
  return 0;
}

}  // namespace animaudit::runner
