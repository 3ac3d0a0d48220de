#include "checks/tensor/tensor_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checks/diagnostics.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/formats/tensor/named_layouts.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::checks {
namespace {

using tensor::Content;

bool is_numbers(const Setting& list) {
  return list.type == Setting::Type::list && std::all_of(list.items.begin(), list.items.end(), [](const Setting& item) {
           return item.type == Setting::Type::number && std::abs(item.number) < 1e9;
         });
}

std::optional<Complaint> validate_skeleton(const Setting& table) {
  if (auto complaint = unknown_key(table, {"parents", "names", "offsets"})) return complaint;
  const Setting* parents = table.find("parents");
  if (parents == nullptr || !is_numbers(*parents) || parents->items.empty())
    return Complaint{"a skeleton needs `parents`, a list of numbers", table.line};
  for (const Setting& list : table.items) {
    const auto is_offset = [](const Setting& item) { return is_numbers(item) && item.items.size() == 3; };
    const bool has_type = list.key == "names"
                              ? list.is_texts()
                              : list.key == "parents" || std::all_of(list.items.begin(), list.items.end(), is_offset);
    if (!has_type || list.items.size() != parents->items.size())
      return Complaint{fmt::format("{} must have {} for each joint", text::quoted(list.key),
                                   list.key == "names" ? "a string" : "[x, y, z]"),
                       list.line};
  }
  return std::nullopt;
}

std::optional<Complaint> validate_array_keys(const Setting& table) {
  for (const Setting& item : table.items)
    if (item.type != Setting::Type::text)
      return Complaint{text::quoted(item.key) + " must be the name of an array", item.line};
  return unknown_key(table,
                     {"rotations",     "root_positions", "offsets", "parents", "frame_time",  "fps",           "names",
                      "contacts",      "positions",      "data",    "poses",   "trans",       "mean",          "std",
                      "global_orient", "body_pose",      "lengths", "angles",  "angle_names", "root_rotations"});
}

constexpr Option declared_form{.key = "form",
                               .type = OptionType::text,
                               .choices =
                                   "auto|rotations|animation-data|positions|axis-angles|6d|matrices|features|style-"
                                   "content|style-3d|amass|points|hinges|contacts|normalization|none",
                               .doc = "What the file holds, if it is not recognised or is mistaken."};
constexpr Option array_keys{.key = "keys",
                            .type = OptionType::table,
                            .doc = "For each array that animaudit expects, the name that it has in the file.",
                            .validate = validate_array_keys};
constexpr Option declared_fps{.key = "fps", .min = 1, .doc = "The rate of a file that does not store one."};
constexpr Option declared_skeleton{
    .key = "skeleton",
    .type = OptionType::table,
    .doc = "`parents`, and optionally `names` and `offsets`, for a file that lacks them.",
    .validate = validate_skeleton};
constexpr Option quaternion_order{.key = "quaternions",
                                  .type = OptionType::text,
                                  .choices = "wxyz|xyzw",
                                  .doc = "The order of a quaternion's components: scalar first or scalar last."};

constexpr Option declared_floor{.key = "floor",
                                .type = OptionType::text,
                                .choices = "zero|anywhere|camera",
                                .doc =
                                    "Where the floor is: at height 0, at a height that is to be estimated, or nowhere, "
                                    "as in a camera's coordinates."};
constexpr Option declared_translation{.key = "translation",
                                      .type = OptionType::text,
                                      .choices = "smpl|smplx|pelvis",
                                      .doc =
                                          "What the translation of the form `amass` is added to: the rest pelvis of "
                                          "SMPL or of SMPL-X, or nothing if it is the pelvis."};

void check_shapes(const Content& content, Context& context) {
  if (content.form.empty()) return context.skip("its arrays are of no form that is recognised");
  for (const Diagnostic& fault : content.shape_faults)
    context.report({.message = fmt::format("{} {}", fault.subject, fault.message), .subject = fault.subject});
}

constexpr Option length_tolerance{
    .key = "length_tolerance", .fallback = 0.002, .doc = "How far a quaternion's length may be from 1."};

void check_quaternions(const Content& content, Context& context) {
  if (!content.poses || content.quaternion_lengths.empty()) return context.skip("it holds no quaternions");
  const motion::Poses& poses = *content.poses;
  const double limit = context.number(length_tolerance);
  std::optional<FrameRange> frames;
  Parts parts;
  std::size_t worst = 0;
  double first_sum = 0;
  double last_sum = 0;
  double count = 0;
  const auto error_of = [&](std::size_t i) { return std::abs(content.quaternion_lengths[i] - 1); };
  for (std::size_t i = 0; i < content.quaternion_lengths.size(); ++i) {
    if (!std::isfinite(error_of(i))) continue;
    const std::size_t frame = i / poses.joints.size();
    if (error_of(i) > limit) {
      if (!frames || error_of(i) > error_of(worst)) worst = i;
      frames = FrameRange{frames ? frames->first : frame, frame};
      Part& part = parts.try_emplace(poses.joints[i % poses.joints.size()].name, Part{0}).first->second;
      part = {std::max(part.size, error_of(i)), part.frames + 1};
    }
    if (poses.joints[i % poses.joints.size()].is_root()) continue;
    first_sum += std::abs(poses.rotations[i].w);
    last_sum += std::abs(poses.rotations[i].z);
    ++count;
  }
  const std::string& joint = poses.joints[worst % poses.joints.size()].name;
  if (frames)
    context.report(
        {.message = fmt::format("a quaternion of {} has length {} at frame {}", joint,
                                text::figure(content.quaternion_lengths[worst], 4), worst / poses.joints.size()),
         .subject = joint,
         .frames = frames,
         .measured = error_of(worst),
         .limit = limit,
         .parts = std::move(parts)});
  // Most joints turn little from rest, so the scalar is the large component.
  if (last_sum > 0.7 * count && last_sum > 2 * first_sum)
    context.report({.message = fmt::format("the quaternions look like xyzw where wxyz is expected: the last component "
                                           "averages {:.2f} and the first {:.2f}",
                                           last_sum / count, first_sum / count),
                    .subject = "order",
                    .frames = FrameRange{0, poses.frame_count() - 1},
                    .severity = context.profile() == Profile::style_transfer ? Severity::error : Severity::warning});
}

/// Whether a joint is neither slower nor lower while the flag is set than while it is not.
bool contradicts(const motion::Clip& clip, std::size_t joint, const tensor::Contacts& contacts, std::size_t channel) {
  const std::size_t up = clip.footing().footing ? clip.footing().footing->up_axis : 1;
  std::array<double, 2> speed{};
  std::array<double, 2> height{};
  std::array<double, 2> count{};
  for (std::size_t frame = 1; frame < contacts.size(); ++frame) {
    const std::size_t flag = contacts[frame][channel] > 0.5 ? 1 : 0;
    speed[flag] += length(clip.position(joint, frame) - clip.position(joint, frame - 1)) * clip.fps() / clip.size();
    height[flag] += clip.position(joint, frame)[up] / clip.size();
    ++count[flag];
  }
  constexpr double moving = 0.25;
  if (count[1] < 3 || speed[1] / count[1] < moving) return false;
  return count[0] < 3 ||
         (speed[1] / count[1] > 0.8 * speed[0] / count[0] && height[1] / count[1] > height[0] / count[0] - 0.005);
}

void check_against_feet(const motion::Clip& clip, const tensor::Contacts& contacts, Context& context) {
  const auto joints = motion::contact_joints(clip.joints(), clip.anatomy().feet);
  if (!joints || clip.motion().bones_are_assumed)
    return context.skip("the flags were not held to the feet, which cannot be placed");
  const auto& footing = clip.footing().footing;
  const bool is_never_set =
      std::all_of(contacts.begin(), contacts.end(), [](const auto& row) { return row == std::array<double, 4>{}; });
  if (is_never_set && contacts.size() >= 16 && footing && footing->slide && footing->slide->share_down > 0.5 &&
      footing->slide->speed < 0.1)
    return context.report({.message = "no contact is ever set, though a foot is planted for most of the clip",
                           .subject = "feet",
                           .frames = clip.motion().all_frames()});
  const auto wrong_under = [&](const std::array<std::size_t, 4>& channel_of) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < 4; ++i)
      if (contradicts(clip, (*joints)[i], contacts, channel_of[i])) names.push_back(clip.joints()[(*joints)[i]].name);
    return names;
  };
  const std::vector<std::string> wrong = wrong_under({0, 1, 2, 3});
  if (wrong.empty()) return;
  const char* cause = wrong_under({2, 3, 0, 1}).empty() ? "; the right pair seems to come first"
                      : wrong_under(motion::retarget_contact_order).empty()
                          ? "; they seem to be in the retargeter's order"
                          : "";
  context.report({.message = fmt::format("the contacts of {} are set while it moves{}", text::listing(wrong), cause),
                  .subject = "feet",
                  .frames = clip.motion().all_frames(),
                  .parts = parts_named(wrong)});
}

void check_contacts(const Content& content, Context& context) {
  if (!content.contacts) return context.skip("it holds no contacts");
  const tensor::Contacts& contacts = *content.contacts;
  const auto is_flag = [](double value) { return value == 0 || value == 1; };
  const auto soft = runs_where(0, contacts.size(), [&](std::size_t frame) {
    return !std::all_of(contacts[frame].begin(), contacts[frame].end(), is_flag);
  });
  if (!soft.empty()) {
    const auto& row = contacts[soft.front().first];
    return context.report({.message = fmt::format("a contact is {}, and must be 0 or 1",
                                                  text::figure(*std::find_if_not(row.begin(), row.end(), is_flag))),
                           .subject = "values",
                           .frames = FrameRange{soft.front().first, soft.back().last}});
  }
  if (content.clip != nullptr) check_against_feet(*content.clip, contacts, context);
  if (!context.findings().empty()) return;
  const auto agreement = [&](std::size_t a, std::size_t b) {
    return static_cast<double>(
        std::count_if(contacts.begin(), contacts.end(), [&](const auto& row) { return row[a] == row[b]; }));
  };
  const double other = std::max(agreement(1, 2) + agreement(0, 3), agreement(0, 2) + agreement(1, 3));
  if (contacts.size() >= 16 && other - agreement(0, 1) - agreement(2, 3) > 0.7 * static_cast<double>(contacts.size()))
    context.report(
        {.message = "the channels are not a left pair and then a right pair: the first two disagree with each other",
         .subject = "order",
         .frames = FrameRange{0, contacts.size() - 1}});
}

void check_normalization(const Content& content, Context& context) {
  if (!content.deviation) return context.skip("it holds no deviations");
  const auto report = [&](const char* name, const std::vector<double>& values, const char* due, auto is_bad) {
    const auto first = std::find_if(values.begin(), values.end(), is_bad);
    if (first == values.end()) return;
    Parts parts;
    for (const double value : values)
      if (is_bad(value))
        ++parts.try_emplace(std::isfinite(value) ? "not over 0" : "not finite", Part{.size = 0}).first->second.size;
    context.report({.message = fmt::format("{} is {} at position {}, and must be {} ({} of {} values)", name, *first,
                                           first - values.begin(), due,
                                           std::count_if(values.begin(), values.end(), is_bad), values.size()),
                    .subject = name,
                    .parts = std::move(parts)});
  };
  report("std", *content.deviation, "finite and over 0",
         [](double value) { return !(value > 0) || std::isinf(value); });
  if (content.mean) report("mean", *content.mean, "finite", [](double value) { return !std::isfinite(value); });
}

}  // namespace

const Rule tensor_syntax{.id = "tensor.syntax",
                         .explains_damage = true,
                         .summary = "An `.npy`, `.npz`, `.trc`, `.c3d`, `.mot` or pickle cannot be parsed.",
                         .why = "An interrupted write leaves a file that fails only when training reaches it.",
                         .fix = "Write the file again.",
                         .details = "A pickle is read as data, and nothing in it is run.",
                         .checks = {on<report_diagnostics<tensor::Syntax>>()}};

const Rule tensor_shape{
    .id = "tensor.shape",
    .explains_damage = true,
    .summary = "An array has the wrong shape for what it holds, or is transposed.",
    .why = "Broadcasting lets many wrong shapes through, and frames are then learnt as joints.",
    .fix =
        "If the array is wrong, save it again with time first. If it holds something else, say what with this rule's "
        "options.",
    .example =
        "[[override]]\npaths = [\"out/*.npz\"]\n\n[override.rules.tensor.shape]\nform = \"rotations\"\nkeys = { "
        "rotations = \"quats\", root_positions = \"root\" }\nskeleton = { parents = [-1, 0, 1] }\nfps = 60\n",
    .options = {&declared_form, &array_keys, &declared_fps, &declared_skeleton, &quaternion_order, &declared_floor,
                &declared_translation},
    .checks = {on<check_shapes>()}};

const Rule tensor_quaternion{
    .id = "tensor.quaternion",
    .summary = "A quaternion is not of unit length, or the scalar is in the wrong place.",
    .why = "Kinematics that does not normalise stretches the body, and `xyzw` read as `wxyz` turns every joint over.",
    .fix = "Normalise them, and store the scalar first or declare `quaternions = \"xyzw\"` on `tensor.shape`.",
    .details =
        "The order of the components is only inferred from their sizes, so a wrong order is a warning. In the "
        "`style-transfer` profile it is an error.",
    .options = {&length_tolerance},
    .checks = {on<check_quaternions>()}};

const Rule tensor_contacts{
    .id = "tensor.contacts",
    .summary = "Foot contacts are not 0 or 1, are in the wrong order, or disagree with the feet.",
    .why = "A foot clean-up that is given these contacts pins a swinging foot to the floor.",
    .fix = "Threshold them, and store the left ankle and toe before the right ones.",
    .details =
        "A contact channel disagrees with its joint if, while the flag is set, the joint moves faster than 0.25 "
        "skeleton sizes a second, and is neither clearly slower nor lower than while the flag is clear.",
    .checks = {on<check_contacts>()}};

const Rule tensor_normalization{
    .id = "tensor.normalization",
    .summary =
        "In normalisation statistics, a standard deviation is 0 or negative, or a mean or deviation is not finite.",
    .why = "Dividing by it fills the network's input with NaN.",
    .fix = "Store a zero deviation as a tiny number, such as 1e-9.",
    .checks = {on<check_normalization>()}};

tensor::Hints tensor_hints_for(const Policy& policy, const std::string& path) {
  const OptionValues values = policy.settings_for(tensor_shape, policy.layers_for(path)).values;
  tensor::Hints hints;
  if (const Setting* form = find_setting(values, declared_form)) hints.form = form->text;
  if (const Setting* fps = find_setting(values, declared_fps)) hints.fps = fps->number;
  if (const Setting* order = find_setting(values, quaternion_order)) hints.is_scalar_last = order->text == "xyzw";
  if (const Setting* floor = find_setting(values, declared_floor)) hints.world.floor = tensor::floor_named(floor->text);
  if (const Setting* translation = find_setting(values, declared_translation)) hints.translation = translation->text;
  if (const Setting* keys = find_setting(values, array_keys))
    for (const Setting& key : keys->items) hints.keys[key.key] = key.text;
  const Setting* skeleton = find_setting(values, declared_skeleton);
  for (std::size_t j = 0; skeleton != nullptr && j < skeleton->find("parents")->items.size(); ++j) {
    motion::Joint& joint = hints.skeleton.emplace_back(
        motion::Joint{fmt::format("joint{}", j), static_cast<int>(skeleton->find("parents")->items[j].number)});
    if (const Setting* names = skeleton->find("names")) joint.name = names->items[j].text;
    for (std::size_t axis = 0; axis < 3 && skeleton->find("offsets") != nullptr; ++axis)
      joint.rest.translation[axis] = skeleton->find("offsets")->items[j].items[axis].number;
  }
  return hints;
}

}  // namespace animaudit::checks
