#pragma once

// Reads animaudit.toml.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checks/policy.hpp"
#include "oracles/asset/load_options.hpp"

namespace animaudit::runner {

inline constexpr std::string_view config_name = "animaudit.toml";
/// Room for the results of about 100,000 clips.
inline constexpr std::uint64_t usual_cache_bytes = 256 * io::mebibyte;

struct PairRule {
  std::string contract;
  std::string old_pattern;
  std::string new_pattern;
  std::size_t line = 0;
};

/// All but `rule`, `reason` and `expires` are patterns, and an empty one matches anything.
struct Waiver {
  std::string rule;
  std::string path;
  std::string clip;
  std::string subject;
  std::string reason;
  std::string expires;  ///< YYYY-MM-DD, or empty
  std::size_t line = 0;

  bool has_expired() const;
};

/// Paths are relative to the working directory; patterns to `policy.root`.
struct Config {
  std::string path;  ///< empty without a file
  std::vector<std::string> paths;
  std::vector<std::string> exclude;
  std::size_t exclude_line = 0;
  std::optional<std::string> golden_folder;
  checks::Severity fail_on = checks::Severity::error;
  checks::Policy policy;
  std::vector<PairRule> pairs;
  std::vector<Waiver> waivers;
  std::string baseline;  ///< empty without one, as is `cache`
  std::string cache;
  std::uint64_t cache_bytes = usual_cache_bytes;
  FormatOptions formats;  ///< from the tables that formats have of their own
};

/// Throws UserError, naming the line, for anything that it does not know.
Config parse_config(std::string bytes, const std::string& path);

/// These throw UserError.
checks::Profile profile_named(std::string_view name);
checks::Severity fail_level_named(std::string_view name);
void require_contract(std::string_view name);

}  // namespace animaudit::runner
