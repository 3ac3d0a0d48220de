#include "runner/cli/disk_workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "oracles/formats/tensor/hints.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/spelling.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/skin/character.hpp"
#include "runner/browser/browser_studio.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {
namespace {

const io::Source& disk() {
  static const io::DiskSource source;
  static const io::ExactSource exact(source);
  return platform::ignores_case ? static_cast<const io::Source&>(exact) : source;
}

Request with_diagnostics(Request request) {
  request.tell = print_diagnostic;
  return request;
}

void borrow_motion(Workspace& workspace, const CharacterOptions& options) {
  const std::string path = workspace.normalise(options.motion);
  if (workspace.source().stat(path).type == io::EntryType::missing)
    throw UserError(fmt::format("{} does not exist", path));
  const FoundFile found = identify(workspace, path);
  if (found.failure) throw UserError(fmt::format("{} {}", path, found.failure->what()));
  const io::RecordingSource recorder(workspace.source());
  const LoadedFile file(recorder, found.path, *found.format, workspace.load_options(path));
  std::string identity = fmt::format("{}\n{}\n{}\n", path, options.motion_clip, fmt::join(options.joint_map, ","));
  if (file.asset() != nullptr)
    for (const std::string& part : recorder.paths()) identity += io::sha256_of(workspace.source(), part);
  std::vector<std::string> names;
  for (const View& view : file.views()) {
    if (view.type != typeid(motion::Clip)) continue;
    names.push_back(view.clip);
    if (!options.motion_clip.empty() && options.motion_clip != view.clip &&
        options.motion_clip != fmt::format("#{}", names.size() - 1))
      continue;
    if (view.data == nullptr) throw UserError(fmt::format("{} cannot be played: {}", path, view.why_not));
    skin::Borrowed borrowed{view.clip.empty() ? std::string(path::stem(path)) : view.clip,
                            static_cast<const motion::Clip*>(view.data)->motion().copy()};
    for (const std::string& pair : options.joint_map) {
      const std::string from = pair.substr(0, pair.find('='));
      const auto& joints = borrowed.motion.joints();
      if (from == pair ||
          std::none_of(joints.begin(), joints.end(), [&](const motion::Joint& joint) { return joint.name == from; }))
        throw UserError(
            fmt::format("--map takes MOTION=CHARACTER with a joint of {} first, not {}", path, text::quoted(pair)));
      borrowed.joint_map[from] = pair.substr(from.size() + 1);
    }
    workspace.set_format_options(std::move(borrowed), identity);
    workspace.add_settings_file(path);
    return;
  }
  throw UserError(names.empty() ? path + " holds no motion"
                                : fmt::format("{} has no clip {}{}", path, text::quoted(options.motion_clip),
                                              text::suggestion(options.motion_clip, names)));
}

}  // namespace

DiskWorkspace::DiskWorkspace(Request request, const CharacterOptions& character)
    : Workspace(with_diagnostics(std::move(request)), disk()) {
  set_format_options(tensor::BodyShape{character.betas}, fmt::format("{}", fmt::join(character.betas, ",")));
  if (!character.motion.empty()) borrow_motion(*this, character);
}

void DiskWorkspace::require_character_options_used() const {
  const LoadOptions options = load_options(".");
  if (const auto* borrowed = options.formats.find<skin::Borrowed>(); borrowed != nullptr && !*borrowed->was_played)
    throw UserError("--motion was not played: it needs a character with a skinned mesh, and none could be read here");
  if (const auto* shape = options.formats.find<tensor::BodyShape>();
      shape != nullptr && !shape->betas.empty() && !*shape->was_taken)
    request().tell(
        "--betas changed nothing: it shapes a SMPL model, which is an .npz with v_template, and none was read");
}

void DiskWorkspace::open_studio() {
  if (request().render.value_or(config().formats.find<picture::Settings>() != nullptr))
    set_format_options(picture::Rendering{make_browser_studio(config().formats.get<picture::Settings>())}, "render");
}

}  // namespace animaudit::runner
