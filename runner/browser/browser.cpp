#include "runner/browser/browser.hpp"

#include <fmt/core.h>

#include <utility>
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::runner {
namespace {

constexpr Browser::Seconds patience{60};

std::vector<std::string> command_for(const std::string& program, const std::string& profile) {
  std::vector<std::string> command{
      program, "--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-first-run",
      "--no-startup-window",
      // No address resolves, numbers included, and nothing of the browser's own goes looking for one.
      "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-background-networking",
      "--disable-component-update", "--disable-extensions", "--disable-sync", "--disable-breakpad",
      "--password-store=basic", "--use-mock-keychain", "--mute-audio",
      // The processor draws, so that every machine draws alike. Rive needs WebGL for image meshes.
      "--disable-accelerated-2d-canvas", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
      "--force-color-profile=srgb", "--disable-gpu-compositing", "--disable-dev-shm-usage",
      "--disable-background-timer-throttling", "--disable-renderer-backgrounding"};
  // Chrome refuses to start its sandbox as root.
  if (platform::is_root()) command.emplace_back("--no-sandbox");
  return command;
}

/// Where the browsers' installers put them, or their names on the PATH, the best first.
std::vector<std::string> usual_browsers() {
  std::vector<std::string> browsers{"chromium", "chromium-browser",      "google-chrome", "google-chrome-stable",
                                    "chrome",   "chrome-headless-shell", "microsoft-edge"};
  if (platform::is_macos)
    for (const char* name : {"Google Chrome", "Chromium", "Microsoft Edge"})
      for (const std::string& home : {std::string(), platform::environment("HOME").value_or("")})
        browsers.push_back(fmt::format("{0}/Applications/{1}.app/Contents/MacOS/{1}", home, name));
  if (platform::is_windows)
    for (const char* place : {"Google/Chrome/Application/chrome", "Microsoft/Edge/Application/msedge"})
      for (const char* variable : {"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"})
        if (const auto folder = platform::environment(variable)) browsers.push_back(*folder + '/' + place);
  return browsers;
}

std::string last_line_of(const std::string& log) {
  constexpr std::size_t longest_log = 1U << 16U;
  const std::string whole = io::peek(io::DiskSource(), log, longest_log);
  const std::string_view text = text::trim(whole);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

std::string find_browser(const std::string& named) {
  if (!named.empty()) {
    if (const auto file = process::find(named)) return *file;
    throw UserError(
        fmt::format("the browser {} was not found; name Chrome, Chromium or Edge in [visual], or leave `browser` out",
                    text::quoted(named)));
  }
  for (const std::string& name : usual_browsers())
    if (const auto file = process::find(name)) return *file;
  throw UserError(
      "drawing needs Chrome, Chromium or Edge, and none was found; install one, as `apt-get install chromium` does on "
      "Debian, or set `browser` in [visual]");
}

Browser::Browser(const std::string& program) {
  const std::string log = path::join(profile_.root(), "log");
  const process::File log_file(platform::open_file(log, "wb"));
  // The browser reads its descriptor 3 and writes its descriptor 4.
  process_.emplace(process::Command{
      .words = command_for(program, path::join(profile_.root(), "profile")),
      .settings = {"TMPDIR=" + profile_.root()},
      .files = {nullptr, log_file.get(), log_file.get(), requests_.read_end.get(), replies_.write_end.get()},
      .has_own_group = true});
  if (!process_->has_started()) throw UserError(fmt::format("the browser {} cannot be started", program));
  // Each side sees the other go only if no second copy of its end is open.
  requests_.read_end.reset();
  replies_.write_end.reset();
  listener_ = std::thread([this] { listen(); });
  try {
    call("Browser.getVersion", Json::object(), "", patience);
  } catch (const BrowserFailure&) {
    stop();
    const std::string cause = last_line_of(log);
    throw UserError(fmt::format("the browser {} did not start{}", program, cause.empty() ? "" : ": " + cause));
  }
}

Browser::~Browser() { stop(); }

void Browser::stop() {
  requests_.write_end.reset();
  process_->kill();
  listener_.join();
}

bool Browser::is_alive() const {
  const std::scoped_lock lock(mutex_);
  return !has_ended_;
}

/// Each message is JSON, and ends in a zero byte.
void Browser::listen() {
  std::string text;
  for (int c = std::getc(replies_.read_end.get()); c != EOF; c = std::getc(replies_.read_end.get())) {
    if (c != 0) {
      text += static_cast<char>(c);
      continue;
    }
    Json message = Json::parse(std::exchange(text, {}), nullptr, false);
    if (!message.is_object()) continue;
    const std::scoped_lock lock(mutex_);
    if (message.value("method", "") == "Inspector.targetCrashed") crashed_.insert(message.value("sessionId", ""));
    if (const int id = message.value("id", 0); id > 0) answers_[id] = std::move(message);
    news_.notify_all();
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  news_.notify_all();
}

int Browser::send(const std::string& method, Json parameters, const std::string& session) {
  const std::scoped_lock lock(sending_);
  Json message{{"id", ++last_id_}, {"method", method}, {"params", std::move(parameters)}};
  if (!session.empty()) message["sessionId"] = session;
  const std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  // If the browser has gone, the listener says so.
  std::fwrite(text.c_str(), 1, text.size() + 1, requests_.write_end.get());
  std::fflush(requests_.write_end.get());
  return last_id_;
}

Json Browser::call(const std::string& method, Json parameters, const std::string& session, Seconds timeout) {
  const int id = send(method, std::move(parameters), session);
  std::unique_lock lock(mutex_);
  if (!news_.wait_for(lock, timeout, [&] { return answers_.contains(id) || has_ended_ || crashed_.contains(session); }))
    throw BrowserFailure(fmt::format("it was still busy after {} s", text::figure(timeout.count())));
  if (!answers_.contains(id)) throw BrowserFailure("it crashed");
  Json answer = std::move(answers_.extract(id).mapped());
  if (answer.contains("error")) throw BrowserFailure(answer["error"].value("message", "it gave an error"));
  return std::move(answer["result"]);
}

Browser::Page Browser::open_page() {
  Page page{call("Target.createBrowserContext", Json::object(), "", patience).value("browserContextId", "")};
  const Json target =
      call("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", page.context}}, "", patience);
  page.session =
      call("Target.attachToTarget", {{"targetId", target.value("targetId", "")}, {"flatten", true}}, "", patience)
          .value("sessionId", "");
  call("Inspector.enable", Json::object(), page.session, patience);
  return page;
}

Json Browser::evaluate(const Page& page, const std::string& script, Seconds timeout) {
  Json result = call("Runtime.evaluate", {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}},
                     page.session, timeout);
  if (!result.contains("exceptionDetails")) return std::move(result["result"]["value"]);
  const std::string thrown = result["result"].value("description", "it threw an exception");
  throw BrowserFailure(thrown.substr(0, thrown.find('\n')));
}

void Browser::close(const Page& page) {
  send("Target.disposeBrowserContext", {{"browserContextId", page.context}}, "");
}

}  // namespace animaudit::runner
