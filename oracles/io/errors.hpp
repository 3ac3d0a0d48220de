#pragma once

// The two kinds of failure: one ends the run, and one costs a file a finding.

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace animaudit {

/// The run cannot go on: a bad request, a bad configuration, an output that cannot be written. Exit status 2.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace io {

enum class Fault : std::uint8_t { empty, lfs_pointer, unreadable, unsupported, limit };

/// One file cannot be read, whatever its format. It costs one finding and the run goes on.
class ReadError : public std::runtime_error {
 public:
  ReadError(Fault cause, const std::string& message, std::size_t at_line = 0)
      : std::runtime_error(message), fault(cause), line(at_line) {}

  Fault fault;
  std::size_t line;  ///< 0 when the fault has no line
};

}  // namespace io
}  // namespace animaudit
