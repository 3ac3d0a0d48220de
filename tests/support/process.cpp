#include "tests/support/process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "oracles/io/input.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::test {

namespace fs = std::filesystem;

Finished run_process(std::vector<std::string> command, const std::string& folder) {
  const Scratch streams;
  const std::string out = streams.path("out");
  const std::string err = streams.path("err");
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  // A child's peak memory starts at what its parent holds.
  malloc_trim(0);
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    const int out_file = open(out.c_str(), O_WRONLY | O_CREAT, 0600);
    const int err_file = open(err.c_str(), O_WRONLY | O_CREAT, 0600);
    if (out_file < 0 || err_file < 0) _exit(127);
    dup2(out_file, STDOUT_FILENO);
    dup2(err_file, STDERR_FILENO);
    // A sanitizer's own exit status, 1, would pass for a failed gate.
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) throw std::runtime_error("cannot run " + command[0]);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_bytes(out),
          read_bytes(err),
          seconds(usage.ru_utime) + seconds(usage.ru_stime),
          wall.count(),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

std::string program_path() { return platform::environment("ANIMAUDIT").value_or(ANIMAUDIT_PROGRAM); }

Finished run_animaudit(std::vector<std::string> arguments, const std::string& folder) {
  arguments.insert(arguments.begin(), program_path());
  return run_process(std::move(arguments), folder);
}

std::string in_checkout(const std::string& path) { return ANIMAUDIT_CHECKOUT "/" + path; }

std::string read_bytes(const std::string& path) { return io::read_all(*io::DiskSource().open(path)); }

Scratch::Scratch() : root_((fs::canonical(fs::temp_directory_path()) / "animaudit-XXXXXX").string()) {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Scratch::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

bool Scratch::has(const std::string& name) const { return fs::exists(path(name)); }

void Scratch::remove(const std::string& name) const { fs::remove_all(path(name)); }

void Scratch::link(const std::string& name, const std::string& target) const { fs::create_symlink(target, path(name)); }

std::vector<std::string> Scratch::files_under(const std::string& folder) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(path(folder)))
    if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(path(folder)).string());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace animaudit::test
