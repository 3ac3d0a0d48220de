#pragma once

// Finds this program, and runs others and its own threads.

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace animaudit::process {

/// This program's own file, where the system tells.
std::optional<std::string> program_path();

/// The file of a program that is named by its path, or is on the PATH.
std::optional<std::string> find(const std::string& program);

/// Calls `work`, which must not throw, on this thread as worker 0 and on as many more as can be started, and waits.
void share_work(std::size_t workers, const std::function<void(std::size_t worker)>& work);

struct Command {
  std::vector<std::string> words;     ///< the program as `find` takes it, and then its arguments
  std::vector<std::string> settings;  ///< NAME=VALUE adds to our own environment, and NAME takes from it
  std::vector<std::FILE*> files;      ///< what it gets as its descriptors 0, 1 and so on; null for none
  bool has_own_group = false;         ///< so that `kill` also ends all that it started
};

/// A program that was started with no shell. If it still runs when this goes, it is killed.
class Child {
 public:
  explicit Child(Command command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// False if the program was not found or could not be run.
  bool has_started() const;
  /// Gives its exit status.
  int wait();
  void kill();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// A child inherits an end only through `Command::files`.
struct Pipe {
  /// Throws UserError.
  Pipe();

  File read_end;
  File write_end;
};

}  // namespace animaudit::process
