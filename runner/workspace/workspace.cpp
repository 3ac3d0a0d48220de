#include "runner/workspace/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <tuple>

#include "checks/file/file_rules.hpp"
#include "checks/registry.hpp"
#include "checks/settings/format_settings.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/spelling.hpp"
#include "oracles/project/engine/reader_options.hpp"
#include "reports/report.hpp"

namespace animaudit::runner {
namespace {

std::string read_config(const io::Source& source, const std::string& path) {
  try {
    return io::read_file(source, path);
  } catch (const io::ReadError& error) {
    if (error.fault == io::Fault::empty) return "";
    throw UserError(fmt::format("the configuration {} {}", path, error.what()));
  }
}

}  // namespace

Workspace::Workspace(Request request, const io::Source& files)
    : request_(std::move(request)),
      source_(std::make_unique<PackageSource>(files)),
      working_directory_(path::join(files.identity("."), ".")),
      jobs_(request_.jobs > 0 ? request_.jobs : std::max(1U, std::thread::hardware_concurrency())) {
  const std::string path = request_.config.empty() ? find_config() : normalise(request_.config);
  if (!path.empty()) {
    settings_ = read_config(source(), path);
    config_ = parse_config(settings_, path);
  }
  lay_request_over_config();
  engine::add_reader_options(source(), config_.formats);

  checks::Policy& policy = config_.policy;
  policy.working_directory = working_directory_;
  policy.original_path = [this](const std::string& file) { return source_->original_path(file); };
  if (!config_.path.empty()) trees_.push_back(policy.root);
  for (const std::string& root : roots(request_.paths))
    if (source().stat(root).type == io::EntryType::folder) trees_.push_back(root);
  settings_ += fmt::format("\n{}\n{}\n{}\n{}\n{}", path, name_of(policy.profile), fmt::join(policy.select, ","),
                           fmt::join(policy.ignore, ","), reports::tool_version());
}

Workspace::Workspace(Config config, const io::Source& files)
    : source_(std::make_unique<PackageSource>(files)),
      working_directory_(config.policy.working_directory),
      config_(std::move(config)) {
  engine::add_reader_options(source(), config_.formats);
  config_.policy.original_path = [this](const std::string& file) { return source_->original_path(file); };
}

Workspace::Workspace(const Workspace& settings, const io::Source& files) : Workspace(settings.config_, files) {
  std::tie(request_, jobs_, trees_, settings_) =
      std::tie(settings.request_, settings.jobs_, settings.trees_, settings.settings_);
}

bool Workspace::select_every_rule() {
  checks::Policy& policy = config_.policy;
  const bool had_choice = !policy.select.empty() || !request_.ignore.empty();
  policy.select.clear();
  policy.ignore.resize(policy.ignore.size() - request_.ignore.size());
  request_.select.clear();
  request_.ignore.clear();
  return had_choice;
}

void Workspace::lay_request_over_config() {
  if (!request_.baseline.empty()) config_.baseline = request_.baseline;
  if (!request_.write_baseline.empty()) config_.baseline = request_.write_baseline;
  if (!request_.cache.empty()) config_.cache = request_.cache;
  if (request_.no_baseline) config_.baseline.clear();
  if (request_.no_cache) config_.cache.clear();
  for (std::string* path : {&config_.baseline, &config_.cache})
    if (!path->empty()) *path = normalise(*path);

  checks::Policy& policy = config_.policy;
  for (const auto* selectors : {&request_.select, &request_.ignore})
    for (const std::string& selector : *selectors) checks::require_selector(selector);
  if (!request_.select.empty()) policy.select = request_.select;
  policy.ignore.insert(policy.ignore.end(), request_.ignore.begin(), request_.ignore.end());
  if (!request_.profile.empty()) policy.profile = profile_named(request_.profile);
  if (!request_.fail_on.empty()) config_.fail_on = fail_level_named(request_.fail_on);
}

void Workspace::set_rule_option(const std::string& rule, const std::string& key,
                                const std::vector<std::string>& texts) {
  using SettingType = checks::Setting::Type;
  checks::Setting setting{
      .type = texts.size() == 1 ? SettingType::text : SettingType::list, .key = key, .text = texts.front()};
  for (const std::string& text : texts) setting.items.push_back({.type = SettingType::text, .text = text});
  config_.policy.layers.push_back({.tunings = {{.selector = rule, .options = {setting}}}});
  settings_ += fmt::format("\n{} {} {}", rule, key, fmt::join(texts, ","));
}

std::string Workspace::settings_digest() const { return io::sha256(settings_); }

std::string Workspace::absolute(const std::string& path) const { return path::join(working_directory_, path); }

std::string Workspace::tree_of(const std::string& path) const {
  const std::string whole = path::join(working_directory_, path);
  for (const std::string& tree : trees_)
    if (path::is_within(whole, path::join(working_directory_, tree))) return tree;
  return path::parent(path);
}

std::string Workspace::find_config() const {
  for (std::string folder = working_directory_;; folder = path::parent(folder)) {
    std::string candidate = path::relative(path::join(folder, config_name), working_directory_);
    if (source().stat(candidate).type != io::EntryType::missing) return candidate;
    if (path::parent(folder) == folder) return {};
  }
}

std::string Workspace::normalise(const std::string& typed) const {
  if (typed.empty()) throw UserError("a path is empty");
  std::string path = platform::typed_path(typed);
  // Where the system ignores case, so may the user.
  if (platform::ignores_case && source().stat(path).type == io::EntryType::missing)
    path = io::Spellings(source()).of(path);
  const std::string whole = absolute(path);
  if (path::is_within(whole, working_directory_)) return path::relative(whole, working_directory_);
  // An absolute path may come back into the project through a linked folder, as /tmp does on macOS.
  const bool is_folder = source().stat(path).type == io::EntryType::folder;
  const std::string resolved =
      is_folder ? source().identity(path) : path::join(source().identity(path::parent(whole)), path::file_name(whole));
  const bool comes_back = path::is_within(resolved, path::join(working_directory_, policy().root));
  return path::relative(comes_back ? resolved : whole, working_directory_);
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
  LoadOptions options{.limits = checks::limits_for(policy(), path),
                      .exact = policy().profile == checks::Profile::release,
                      .tree = tree_of(path),
                      .formats = config_.formats};
  checks::add_rule_options(policy(), path, options.formats);
  return options;
}

}  // namespace animaudit::runner
