#pragma once

#include <string>
#include <vector>

namespace animaudit::test {

struct Finished {
  int status = 0;  ///< 128 plus the signal, if one ended it
  std::string out;
  std::string err;
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double peak_mebibytes = 0;
};

/// Runs a program to its end, without a shell.
Finished run_process(std::vector<std::string> command, const std::string& folder);
/// The animaudit that was built with these tests.
std::string program_path();
Finished run_animaudit(std::vector<std::string> arguments, const std::string& folder);

/// A path in the source tree.
std::string in_checkout(const std::string& path);
std::string read_bytes(const std::string& path);

/// A new, empty folder that goes when this does.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& root() const { return root_; }
  std::string path(const std::string& name) const { return root_ + "/" + name; }
  void write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const { return read_bytes(path(name)); }
  bool has(const std::string& name) const;
  void remove(const std::string& name) const;
  void link(const std::string& name, const std::string& target) const;
  /// Sorted, and relative to `folder`.
  std::vector<std::string> files_under(const std::string& folder) const;

 private:
  std::string root_;
};

}  // namespace animaudit::test
