#pragma once

// What a web project serves, and at which address.

#include <optional>

#include "oracles/io/source.hpp"

namespace animaudit::project::npm {

/// A site whose build copies one folder to its root, as Vite, Next and their kin do.
struct Site {
  std::string public_folder;
  std::string base;               ///< the start of each address, without slashes
  bool may_serve_others = false;  ///< a plug-in, a script or a rewrite may put a file in place
  bool is_base_certain = false;
  bool copies_folder = true;
  bool has_routes = false;  ///< its pages have addresses of any depth

  bool lacks_base(std::string_view address) const {
    return is_base_certain && !may_serve_others && address.starts_with('/') &&
           !address.substr(1).starts_with(base + "/");
  }
  /// The file that an address leads to, whether or not it exists.
  std::string file_at(std::string_view address) const;
};

/// Nothing if the package's build is of no known kind, or has no such folder.
std::optional<Site> site_at(const io::Source& source, const std::string& root);

/// The text of all the configuration files in a folder whose names begin with one of `tools`.
std::string configuration_of(const io::Source& source, const std::string& root,
                             std::initializer_list<std::string_view> tools);

}  // namespace animaudit::project::npm
