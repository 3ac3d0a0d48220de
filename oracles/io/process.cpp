#include "oracles/io/process.hpp"

#include <uv.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <span>

#include "oracles/io/errors.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::process {
namespace {

/// Ours, with `settings` in place of any variables of their names.
std::vector<std::string> environment_with(std::vector<std::string> settings) {
  std::set<std::string, std::less<>> names;
  for (const std::string& each : settings) names.insert(each.substr(0, each.find('=')));
  std::erase_if(settings, [](const std::string& each) { return each.find('=') == std::string::npos; });
  uv_env_item_t* items = nullptr;
  int count = 0;
  if (uv_os_environ(&items, &count) != 0) return settings;
  for (const uv_env_item_t& item : std::span(items, static_cast<std::size_t>(count)))
    if (!names.contains(item.name)) settings.push_back(std::string(item.name) + '=' + item.value);
  uv_os_free_environ(items, count);
  return settings;
}

/// As C wants a list of texts: with a null at its end.
std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::optional<std::string> program_at(std::string file) {
  namespace fs = std::filesystem;
  if (platform::is_windows && !text::to_lower(file).ends_with(".exe")) file += ".exe";
  std::error_code ignored;
  const fs::file_status status = fs::status(platform::native_path(file), ignored);
  if (!fs::is_regular_file(status) || (status.permissions() & fs::perms::owner_exec) == fs::perms::none)
    return std::nullopt;
  return file;
}

}  // namespace

std::optional<std::string> program_path() {
  std::array<char, 32'768> path;
  std::size_t length = path.size();
  if (uv_exepath(path.data(), &length) != 0) return std::nullopt;
  return platform::typed_path({path.data(), length});
}

std::optional<std::string> find(const std::string& program) {
  const std::string name = platform::typed_path(program);
  if (name.find('/') != std::string::npos) return program_at(name);
  const std::string folders = platform::environment("PATH").value_or("");
  for (const std::string_view folder : text::split(folders, platform::is_windows ? ';' : ':')) {
    // An empty entry would stand for the working directory, which is the tree that is audited.
    if (folder.empty()) continue;
    if (auto file = program_at(platform::typed_path(folder) + '/' + name)) return file;
  }
  return std::nullopt;
}

void share_work(std::size_t workers, const std::function<void(std::size_t worker)>& work) {
  struct Helper {
    uv_thread_t thread;
    const std::function<void(std::size_t)>* work;
    std::size_t number;
  };
  const auto run = [](void* data) {
    const Helper& helper = *static_cast<Helper*>(data);
    (*helper.work)(helper.number);
  };
  // The limits on nesting count on this much. A std::thread gets a sixteenth of it on macOS.
  constexpr uv_thread_options_t options{.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = 8U << 20U};
  std::deque<Helper> helpers;
  while (helpers.size() + 1 < workers) {
    Helper& helper = helpers.emplace_back(Helper{{}, &work, helpers.size() + 1});
    if (uv_thread_create_ex(&helper.thread, &options, run, &helper) == 0) continue;
    helpers.pop_back();
    break;
  }
  work(0);
  for (Helper& helper : helpers) uv_thread_join(&helper.thread);
}

/// Each child has a loop of its own, so any thread may start one.
struct Child::State {
  uv_loop_t loop{};
  uv_process_t process{};
  bool has_loop = false;
  bool has_started = false;
  bool has_own_group = false;
  std::optional<int> status;
};

Child::Child(Command command) : state_(std::make_unique<State>()) {
  const std::optional<std::string> file = find(command.words.front());
  state_->has_loop = file && uv_loop_init(&state_->loop) == 0;
  if (!state_->has_loop) return;

  // Windows has no such groups, and there libuv ends all that we started when we end.
  state_->has_own_group = command.has_own_group && !platform::is_windows;
  std::vector<std::string> environment = environment_with(std::move(command.settings));
  std::vector<char*> variables = pointers_to(environment);
  std::vector<char*> words = pointers_to(command.words);
  std::vector<uv_stdio_container_t> files(command.files.size());
  for (std::size_t i = 0; i < files.size(); ++i)
    if (command.files[i] != nullptr) files[i] = {.flags = UV_INHERIT_FD, .data = {.fd = fileno(command.files[i])}};
  const uv_process_options_t options{.exit_cb =
                                         [](uv_process_t* process, std::int64_t status, int signal) {
                                           constexpr int first_of_signals = 128;  // as shells report a signal
                                           static_cast<State*>(process->data)->status =
                                               signal != 0 ? first_of_signals + signal : static_cast<int>(status);
                                         },
                                     .file = file->c_str(),
                                     .args = words.data(),
                                     .env = variables.data(),
                                     .flags = state_->has_own_group ? unsigned{UV_PROCESS_DETACHED} : 0,
                                     .stdio_count = static_cast<int>(files.size()),
                                     .stdio = files.data()};
  state_->process.data = state_.get();
  state_->has_started = uv_spawn(&state_->loop, &state_->process, &options) == 0;
}

Child::~Child() {
  if (!state_->has_loop) return;
  kill();
  uv_close(reinterpret_cast<uv_handle_t*>(&state_->process), nullptr);
  uv_run(&state_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&state_->loop);
}

bool Child::has_started() const { return state_->has_started; }

int Child::wait() {
  uv_run(&state_->loop, UV_RUN_DEFAULT);
  return state_->status.value_or(-1);
}

void Child::kill() {
  if (!state_->has_started || state_->status) return;
  if (state_->has_own_group) uv_kill(-state_->process.pid, SIGKILL);
  uv_process_kill(&state_->process, SIGKILL);
  wait();
}

Pipe::Pipe() {
  std::array<uv_file, 2> ends{};
  if (const int failure = uv_pipe(ends.data(), 0, 0); failure != 0)
    throw UserError(std::string("cannot make a pipe: ") + uv_strerror(failure));
  read_end.reset(fdopen(ends[0], "rb"));
  write_end.reset(fdopen(ends[1], "wb"));
}

}  // namespace animaudit::process
