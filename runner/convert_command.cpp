#include <fmt/core.h>

#include "oracles/bvh/poses.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/openpose/joints2d.hpp"
#include "oracles/tensor/content.hpp"
#include "reports/console.hpp"
#include "runner/auditor.hpp"
#include "runner/commands.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

struct Converted {
  std::string bytes;
  std::size_t frames = 0;
};

std::string packed(const tensor::Arrays& arrays, const std::string& out) {
  return path::extension(out) == ".npz" ? tensor::write_npz(arrays) : tensor::write_npy(arrays.front());
}

Converted convert_keypoints(const openpose::Directory& directory, const Options& options, const std::string& out) {
  const openpose::Joints2d made = openpose::to_joints2d(
      directory, options.every, options.multiple_of > 0 ? options.multiple_of : 4, options.repair == "carry");
  if (made.points_carried > 0)
    print_diagnostic(fmt::format("{} carried from a neighbouring frame: a repair, not evidence",
                                 text::count_of(made.points_carried, "undetected point")));
  if (made.frames_dropped > 0)
    print_diagnostic(
        fmt::format("{} before the first detection left out", text::count_of(made.frames_dropped, "frame")));
  return {packed({made.array}, out), made.array.shape[0]};
}

/// These forms place only the first joint, so the others' own movement cannot be kept.
void require_rigid_bones(const motion::Poses& poses, const std::string& form) {
  double size = 0;
  for (const motion::Joint& joint : poses.joints) size += joint.is_root() ? 0 : length(joint.offset);
  double worst = 0;
  std::size_t joint = 0;
  for (std::size_t i = 0; i < poses.translations.size(); ++i)
    if (const std::size_t j = i % poses.joints.size();
        j > 0 && length(poses.translations[i] - poses.joints[j].offset) > worst)
      std::tie(worst, joint) = std::pair(length(poses.translations[i] - poses.joints[j].offset), j);
  const std::string loss = fmt::format("{} moves up to {} from its offset, which the form {} cannot hold",
                                       poses.joints[joint].name, text::figure(worst), form);
  if (worst > 0.02 * size) throw std::invalid_argument(loss);
  if (worst > 1e-6 * size) print_diagnostic(loss);
}

Converted convert_poses(const motion::Poses& all, const std::optional<tensor::Contacts>& contacts,
                        const Options& options, const std::string& out) {
  const motion::Poses poses = all.thinned(options.every, std::max<std::size_t>(options.multiple_of, 1));
  if (poses.frame_count() == 0) throw std::invalid_argument("no frame is left");
  if (std::any_of(poses.joints.begin(), poses.joints.end(), [](const motion::Joint& joint) { return joint.scales; }))
    print_diagnostic("scale channels are left out");
  if (poses.bones_are_assumed)
    print_diagnostic("the file has no bone lengths or root positions of its own, so stand-ins are used");
  const auto with_contacts = [&](tensor::Arrays arrays) {
    std::vector<double> flags;
    for (std::size_t i = 0; contacts && i < 4 * poses.frame_count(); ++i)
      flags.push_back(contacts->at(i / 4 * options.every)[i % 4]);
    if (contacts) arrays.push_back(tensor::Array::of("contacts", {poses.frame_count(), 4}, flags));
    return Converted{packed(arrays, out), poses.frame_count()};
  };
  if (contacts && (options.to == "animation-data" || path::extension(out) != ".npz"))
    print_diagnostic(options.to == "animation-data" ? "the contacts are worked out anew from the feet"
                                                    : "the contacts are left out");
  if (options.to == "bvh") return {bvh::write(poses), poses.frame_count()};
  if (options.to == "positions") return with_contacts(tensor::to_positions(poses));
  require_rigid_bones(poses, options.to);
  if (options.to == "rotations") return with_contacts(tensor::to_rotations(poses));
  if (poses.joints.size() != 31)
    throw std::invalid_argument(
        fmt::format("animation-data takes the 31 joints of the CMU skeleton, and there are {}", poses.joints.size()));
  if (std::abs(1 / poses.frame_time - 30) > 0.5)
    print_diagnostic(fmt::format("animation-data is read as 30 fps, and this has {}; see --every",
                                 text::figure(1 / poses.frame_time)));
  return {packed({tensor::to_animation_data(poses)}, out), poses.frame_count()};
}

Converted convert_views(const Views& views, const Options& options, const std::string& out) {
  const auto* directory = find_view<openpose::Directory>(views);
  if ((directory != nullptr) != (options.to == "joints2d"))
    throw std::invalid_argument("joints2d is made from an OpenPose directory, and the other forms from motion");
  if (directory != nullptr) return convert_keypoints(*directory, options, out);
  if (const auto* document = find_view<bvh::Document>(views))
    return convert_poses(bvh::poses_of(*document), std::nullopt, options, out);
  const auto* content = find_view<tensor::Content>(views);
  if (content == nullptr || !content->poses) throw std::invalid_argument("it holds no motion that can be converted");
  return convert_poses(*content->poses, content->contacts, options, out);
}

}  // namespace

int convert(const Options& options) {
  const Workspace workspace(options);
  const std::string in = workspace.normalise(options.paths.at(0));
  const std::string out = workspace.normalise(options.paths.at(1));
  if (workspace.source().stat(in).type == io::EntryType::missing) throw UserError(fmt::format("{} does not exist", in));
  const Found found = identify(workspace, in);
  if (found.failure) throw UserError(fmt::format("{} {}", in, found.failure->what()));
  if (io::is_same_file(in, out) || io::is_same_file(found.path, path::parent(out)))
    throw UserError(fmt::format("{} is the input or lies in it, and is never written", out));
  const std::string extension = path::extension(out);
  if (options.to == "bvh" ? extension != ".bvh"
                          : extension != ".npz" && (extension != ".npy" || options.to == "rotations"))
    throw UserError(fmt::format("the form {} is written as {}", options.to,
                                options.to == "bvh"         ? ".bvh"
                                : options.to == "rotations" ? ".npz"
                                                            : ".npy or .npz"));

  LoadOptions how = workspace.load_options(found.path);
  how.exact = true;
  const LoadedFile file(workspace.source(), found.path, *found.format, how);
  if (is_damaged(file.views())) {
    for (const checks::Finding& finding : Auditor(workspace).engine().explain_damage(found.path, file.views()).findings)
      print_diagnostic(fmt::format("{}: {}: {}", reports::location_of(finding), finding.rule, finding.message));
    print_diagnostic(fmt::format("nothing was written, since {} is damaged", found.path));
    return 1;
  }
  try {
    const Converted converted = convert_views(file.views(), options, out);
    io::write_atomically(out, converted.bytes);
    print(reports::console_line(fmt::format("Wrote {} to {}.", text::count_of(converted.frames, "frame"), out)) + '\n');
  } catch (const std::invalid_argument& error) {
    throw UserError(fmt::format("{} cannot be converted: {}", found.path, error.what()));
  }
  return 0;
}

}  // namespace animaudit::runner
