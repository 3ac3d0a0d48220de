#include "checks/file/file_rules.hpp"

#include "checks/rules.hpp"
#include "oracles/asset/format.hpp"

namespace animaudit::checks {
namespace {

template <io::Fault Cause>
void check_fault(const FileState& file, Context& context) {
  if (!file.failure) return;
  if (file.failure->fault != Cause) return context.skip("the file cannot be read");
  context.report({.message = std::string("the file ") + file.failure->what(), .line = file.failure->line});
}

/// A text that is only too large is mostly a scene or a bundle that a tool wrote, and is no fault.
void check_unread(const io::UnreadFiles& unread, Context& context) {
  for (const auto& [path, why] : unread.why)
    context.report({.message = std::string("was not checked: the file ") + why.what(),
                    .severity = why.fault == io::Fault::unreadable ? std::nullopt : std::optional(Severity::note),
                    .leaves_unchecked = true,
                    .path = path});
}

void check_decoded(const Undecoded& undecoded, Context& context) {
  if (!undecoded.reason.empty()) context.report({.message = "the file was not checked: " + undecoded.reason});
}

constexpr io::Limits default_limits;
constexpr double largest = 1e12;
constexpr Option max_size{.key = "max_size",
                          .unit = "MiB",
                          .fallback = default_limits.file_bytes / io::mebibyte,
                          .max = largest,
                          .doc = "Largest file."};
constexpr Option max_joints{
    .key = "max_joints", .fallback = default_limits.joints, .min = 1, .max = 1e9, .doc = "Most joints in a skeleton."};
constexpr Option max_depth{
    .key = "max_depth", .fallback = default_limits.depth, .min = 1, .max = 1e9, .doc = "Longest chain of joints."};
constexpr Option max_poses{
    .key = "max_poses",
    .fallback = default_limits.joint_poses,
    .min = 1,
    .max = largest,
    .doc = "Largest number of joints multiplied by frames. One joint in one frame costs about 30 bytes of memory."};

constexpr Option max_items{.key = "max_items",
                           .fallback = default_limits.items,
                           .min = 1,
                           .max = 4e9,
                           .doc = "Most objects and properties in a Rive file; each costs about 100 bytes of memory."};
constexpr Option max_inflation{
    .key = "max_inflation",
    .fallback = default_limits.inflation,
    .min = 1,
    .max = 1e9,
    .doc = "How many times larger a file in an archive may become when it is unpacked. Applies only over 16 MiB."};

}  // namespace

const Rule file_empty{
    .id = "file.empty",
    .explains_damage = true,
    .summary = "An asset has no content.",
    .why = "An interrupted export or copy leaves an empty file, which fails only when something loads it.",
    .fix = "Export the asset again, or delete the file.",
    .checks = {on<check_fault<io::Fault::empty>>()}};

const Rule file_lfs_pointer{
    .id = "file.lfs-pointer",
    .explains_damage = true,
    .summary = "A Git LFS pointer stands in place of an asset.",
    .why = "A checkout without LFS holds three lines of text under the asset's name, and a build will ship them.",
    .fix = "Run `git lfs pull`, or turn LFS on in the CI's checkout step.",
    .checks = {on<check_fault<io::Fault::lfs_pointer>>()}};

const Rule file_unreadable{.id = "file.unreadable",
                           .explains_damage = true,
                           .summary = "A file or folder cannot be read.",
                           .why = "What cannot be read has not been checked, so it must not pass.",
                           .fix = "Build or copy it again, mend its permissions or its link, or add it to `exclude`.",
                           .checks = {on<check_fault<io::Fault::unreadable>>(), on_project<check_unread>()}};

const Rule file_unsupported{
    .id = "file.unsupported",
    .severity = Severity::warning,
    .summary = "An animation file is in a format that animaudit does not read.",
    .why = "A passing gate would otherwise suggest that the file had been checked.",
    .fix = "Audit an export of it in a format that animaudit reads, and add the file to `exclude`.",
    .details =
        "It covers the formats of other tools and Unity's binary assets, "
        "also where they lie inside a package. The last line of a report counts such files, even when this rule is off "
        "or they are in the baseline.",
    .checks = {on<check_fault<io::Fault::unsupported>>(), on<check_decoded>()}};

const Rule file_limit{
    .id = "file.limit",
    .explains_damage = true,
    .summary = "A file is larger or deeper than the reader accepts.",
    .why = "Such a file is far more often damaged than real, and reading it could take all the machine's memory.",
    .fix = "Split the file, or raise the limit that it exceeds.",
    .options = {&max_size, &max_joints, &max_depth, &max_poses, &max_items, &max_inflation},
    .checks = {on<check_fault<io::Fault::limit>>()}};

io::Limits limits_for(const Policy& policy, const std::string& path) {
  const OptionValues values = policy.settings_for(file_limit, policy.layers_for(path)).values;
  return {.file_bytes = static_cast<std::uint64_t>(number_of(values, max_size) * io::mebibyte),
          .joints = static_cast<std::size_t>(number_of(values, max_joints)),
          .depth = static_cast<std::size_t>(number_of(values, max_depth)),
          .joint_poses = static_cast<std::uint64_t>(number_of(values, max_poses)),
          .items = static_cast<std::uint64_t>(number_of(values, max_items)),
          .inflation = static_cast<std::uint64_t>(number_of(values, max_inflation))};
}

}  // namespace animaudit::checks
