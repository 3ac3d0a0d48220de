#include "oracles/asset/companions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"

namespace animaudit {

std::optional<std::string> read_companion(const io::Source& source, const std::string& path, std::string relative,
                                          const LoadOptions& options) {
  std::replace(relative.begin(), relative.end(), '\\', '/');
  if (relative.empty() || relative.find('\0') != std::string::npos) return std::nullopt;
  const std::string file = path::join(path::parent(path), relative);
  const std::string tree = options.tree.empty() ? path::parent(path) : options.tree;
  if (!path::is_within(source.identity(file), source.identity(tree))) return std::nullopt;
  const io::Entry entry = source.stat(file);
  if (entry.type != io::EntryType::file) return std::nullopt;
  if (entry.size > options.limits.file_bytes)
    throw io::ReadError(io::Fault::limit, fmt::format("draws {}, which has {} bytes (limit {})", file, entry.size,
                                                      options.limits.file_bytes));
  return io::read_all(*source.open(file), entry.size);
}

}  // namespace animaudit
