#include "runner/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "checks/file/file_rules.hpp"
#include "checks/registry.hpp"
#include "checks/tensor/tensor_rules.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"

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

Config read_config(const io::Source& source, const std::string& path) {
  try {
    return parse_config(io::read_file(source, path), path);
  } catch (const io::ReadError& error) {
    if (error.fault == io::Fault::empty) return parse_config("", path);
    throw UserError(fmt::format("the configuration {} {}", path, error.what()));
  }
}

}  // namespace

Workspace::Workspace(const Options& options)
    : working_directory_(path::join(disk_.identity("."), ".")),
      jobs_(options.jobs > 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency())) {
  const std::string path = options.config.empty() ? find_config() : normalise(options.config);
  if (!path.empty()) config_ = read_config(source_, path);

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
          .tensor = checks::tensor_hints_for(policy(), path)};
}

}  // namespace animaudit::runner
