#include "runner/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "checks/file/file_rules.hpp"
#include "checks/landmarks/take_rules.hpp"
#include "checks/registry.hpp"
#include "checks/tensor/tensor_rules.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/clip.hpp"
#include "oracles/skin/character.hpp"
#include "reports/report.hpp"
#include "runner/discovery.hpp"

namespace animaudit::runner {
namespace {

/// Lays a flag of the command line over the configuration.
void set_option(checks::Policy& policy, const char* rule, const char* key, const std::vector<std::string>& texts) {
  checks::Setting setting{.type = texts.size() == 1 ? checks::Setting::Type::text : checks::Setting::Type::list,
                          .key = key,
                          .text = texts.front()};
  for (const std::string& text : texts) setting.items.push_back({.type = checks::Setting::Type::text, .text = text});
  policy.layers.push_back({.tunings = {{.selector = rule, .options = {setting}}}});
}

std::string read_config(const io::Source& source, const std::string& path) {
  try {
    return io::read_file(source, path);
  } catch (const io::ReadError& error) {
    if (error.fault == io::Fault::empty) return "";
    throw UserError(fmt::format("the configuration {} {}", path, error.what()));
  }
}

}  // namespace

Workspace::Workspace(const Options& options)
    : working_directory_(path::join(disk_.identity("."), ".")),
      jobs_(options.jobs > 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency())) {
  const std::string path = options.config.empty() ? find_config() : normalise(options.config);
  if (!path.empty()) config_ = parse_config(settings_ = read_config(source_, path), path);
  apply_gate_flags(options);

  checks::Policy& policy = config_.policy;
  policy.working_directory = working_directory_;
  policy.original_path = [this](const std::string& file) { return source_.original_path(file); };
  for (const auto* selectors : {&options.select, &options.ignore})
    for (const std::string& selector : *selectors) checks::require_selector(selector);
  if (!options.select.empty()) policy.select = options.select;
  policy.ignore.insert(policy.ignore.end(), options.ignore.begin(), options.ignore.end());
  if (!options.contacts.empty()) {
    if (source_.stat(options.contacts).type != io::EntryType::file)
      throw UserError(fmt::format("the contacts {} do not exist", options.contacts));
    set_option(policy, "cleanup.foot-slide", "contacts", {normalise(options.contacts)});
  }
  if (!options.contact_order.empty()) set_option(policy, "cleanup.foot-slide", "contact_order", options.contact_order);
  if (!options.profile.empty()) policy.profile = profile_named(options.profile);
  if (!options.fail_on.empty()) config_.fail_on = fail_level_named(options.fail_on);
  if (!config_.path.empty()) trees_.push_back(policy.root);
  for (const std::string& root : roots(options.paths))
    if (source_.stat(root).type == io::EntryType::folder) trees_.push_back(root);
  betas_ = options.betas;
  if (!options.motion.empty()) borrow_motion(options);
  settings_ += fmt::format("\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", path, name_of(policy.profile),
                           fmt::join(policy.select, ","), fmt::join(policy.ignore, ","), options.contacts,
                           fmt::join(options.contact_order, ","), options.motion, options.motion_clip,
                           fmt::join(options.joint_map, ","), fmt::join(betas_, ","), reports::tool_version());
}

Workspace::Workspace(Config config, const io::Source& files)
    : working_directory_(config.policy.working_directory), source_(files), config_(std::move(config)) {
  config_.policy.original_path = [this](const std::string& file) { return source_.original_path(file); };
}

Workspace::Workspace(const Workspace& settings, const io::Source& files) : Workspace(settings.config_, files) {
  std::tie(jobs_, trees_, borrowed_, betas_, settings_) =
      std::tie(settings.jobs_, settings.trees_, settings.borrowed_, settings.betas_, settings.settings_);
}

std::string Workspace::settings_digest() const { return io::sha256(settings_); }

void Workspace::apply_gate_flags(const Options& options) {
  for (const auto& [setting, flag] :
       {std::pair(&config_.baseline, &options.baseline), std::pair(&config_.baseline, &options.write_baseline),
        std::pair(&config_.cache, &options.cache)})
    if (!flag->empty() || !setting->empty()) *setting = normalise(flag->empty() ? *setting : *flag);
  if (options.no_baseline) config_.baseline.clear();
  if (options.no_cache) config_.cache.clear();
}

void Workspace::borrow_motion(const Options& options) {
  const std::string path = normalise(options.motion);
  if (source_.stat(path).type == io::EntryType::missing) throw UserError(fmt::format("{} does not exist", path));
  const Found found = identify(*this, path);
  if (found.failure) throw UserError(fmt::format("{} {}", path, found.failure->what()));
  const io::RecordingSource recorder(source_);
  const LoadedFile file(recorder, found.path, *found.format, load_options(path));
  if (file.asset() != nullptr)
    for (const std::string& part : recorder.paths()) settings_ += io::sha256_of(source_, part);
  std::vector<std::string> names;
  for (const View& view : file.views()) {
    if (view.type != typeid(motion::Clip)) continue;
    names.push_back(view.clip);
    if (!options.motion_clip.empty() && options.motion_clip != view.clip &&
        options.motion_clip != fmt::format("#{}", names.size() - 1))
      continue;
    if (view.data == nullptr) throw UserError(fmt::format("{} cannot be played: {}", path, view.why_not));
    auto borrowed =
        std::make_shared<skin::Borrowed>(skin::Borrowed{view.clip.empty() ? std::string(path::stem(path)) : view.clip,
                                                        static_cast<const motion::Clip*>(view.data)->motion().copy()});
    for (const std::string& pair : options.joint_map) {
      const std::string from = pair.substr(0, pair.find('='));
      const auto& joints = borrowed->motion.joints();
      if (from == pair ||
          std::none_of(joints.begin(), joints.end(), [&](const motion::Joint& joint) { return joint.name == from; }))
        throw UserError(
            fmt::format("--map takes MOTION=CHARACTER with a joint of {} first, not {}", path, text::quoted(pair)));
      borrowed->joint_map[from] = pair.substr(from.size() + 1);
    }
    borrowed_ = std::move(borrowed);
    return;
  }
  throw UserError(names.empty() ? path + " holds no motion"
                                : fmt::format("{} has no clip {}{}", path, text::quoted(options.motion_clip),
                                              text::suggestion(options.motion_clip, names)));
}

std::string Workspace::tree_of(const std::string& path) const {
  for (const std::string& tree : trees_)
    if (path::is_within(path::join(working_directory_, path), path::join(working_directory_, tree))) return tree;
  return path::parent(path);
}

std::string Workspace::find_config() const {
  for (std::string folder = working_directory_;; folder = path::parent(folder)) {
    std::string candidate = path::relative(path::join(folder, config_name), working_directory_);
    if (source_.stat(candidate).type != io::EntryType::missing) return candidate;
    if (path::parent(folder) == folder) return {};
  }
}

std::string Workspace::normalise(const std::string& path) const {
  if (path.empty()) throw UserError("a path is empty");
  const std::string absolute = path::join(working_directory_, path);
  if (path::is_within(absolute, working_directory_)) return path::relative(absolute, working_directory_);
  // An absolute path may come back into the project through a linked folder, as /tmp does on macOS.
  const bool is_folder = disk_.stat(path).type == io::EntryType::folder;
  const std::string resolved =
      is_folder ? disk_.identity(path) : path::join(disk_.identity(path::parent(absolute)), path::file_name(absolute));
  const bool comes_back = path::is_within(resolved, path::join(working_directory_, policy().root));
  return path::relative(comes_back ? resolved : absolute, working_directory_);
}

std::vector<std::string> Workspace::roots(const std::vector<std::string>& named) const {
  std::vector<std::string> all = !named.empty()           ? named
                                 : !config_.paths.empty() ? config_.paths
                                                          : std::vector{policy().root};
  for (std::string& root : all) root = normalise(root);
  return all;
}

bool Workspace::is_in_project(const std::string& path) const { return path::is_within(policy().in_project(path), "."); }

std::string Workspace::from_project(const std::string& place) const {
  return path::relative(path::join(path::join(working_directory_, policy().root), place), working_directory_);
}

LoadOptions Workspace::load_options(const std::string& path) const {
  return {.limits = checks::limits_for(policy(), path),
          .exact = policy().profile == checks::Profile::release,
          .gesture = config_.gesture,
          .tensor = checks::tensor_hints_for(policy(), path),
          .take_settings = [this](const std::string& file) { return checks::take_settings_for(policy(), file); },
          .tree = tree_of(path),
          .borrowed = borrowed_,
          .betas = betas_};
}

}  // namespace animaudit::runner
