#pragma once

// A headless Chrome or Chromium, driven through the DevTools protocol over a pipe. It ends when the pipe closes, so it
// cannot outlive this program.

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/process.hpp"

namespace animaudit::runner {

/// The file of the browser that is named, or else of the first that is installed. Throws UserError.
std::string find_browser(const std::string& named);

/// A page or the whole browser did not answer.
class BrowserFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Safe to share between threads.
class Browser {
 public:
  using Seconds = std::chrono::duration<double>;

  /// It has a process of its own.
  struct Page {
    std::string context;
    std::string session;
  };

  /// Throws UserError.
  explicit Browser(const std::string& program);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  bool is_alive() const;
  /// These two throw BrowserFailure.
  Page open_page();
  /// Waits for a promise.
  Json evaluate(const Page& page, const std::string& script, Seconds timeout);
  /// Also if it hangs.
  void close(const Page& page);

 private:
  Json call(const std::string& method, Json parameters, const std::string& session, Seconds timeout);
  int send(const std::string& method, Json parameters, const std::string& session);
  void listen();
  void stop();

  io::TemporaryFolder profile_;
  process::Pipe requests_;
  process::Pipe replies_;
  std::optional<process::Child> process_;
  std::mutex sending_;
  int last_id_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable news_;
  std::map<int, Json> answers_;
  std::set<std::string> crashed_;
  bool has_ended_ = false;
  std::thread listener_;
};

}  // namespace animaudit::runner
