#include "runner/browser/browser_studio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "oracles/io/coding.hpp"
#include "oracles/io/errors.hpp"
#include "reports/html_report.hpp"
#include "runner/browser/browser.hpp"

namespace animaudit::runner {
namespace {

constexpr double frames_per_timeout = 720;

Json shot_to_json(const picture::Shot& shot) {
  Json json{{"artboard", shot.artboard}, {"size", shot.size},     {"margin", shot.margin}, {"poses", shot.poses},
            {"fps", shot.fps},           {"length", shot.length}, {"kept", shot.kept},     {"cues", Json::array()}};
  json["playsUpToPoses"] = shot.plays_up_to_poses;
  if (shot.animation) json["animation"] = *shot.animation;
  if (shot.machine) json["machine"] = *shot.machine;
  for (const picture::Cue& cue : shot.cues)
    json["cues"].push_back({{"frame", cue.frame}, {"name", cue.name}, {"value", cue.value}});
  return json;
}

/// Each frame is pairs of counts: the pixels that are as in the frame before, and the new ones that follow.
std::vector<picture::Image> frames_in(std::string_view reel, std::size_t size) {
  const auto take = [&](void* to, std::size_t bytes) {
    if (bytes > reel.size()) throw BrowserFailure("its frames were cut short");
    std::memcpy(to, reel.data(), bytes);
    reel.remove_prefix(bytes);
  };
  std::vector<picture::Image> frames;
  for (picture::Image frame(size, size); !reel.empty(); frames.push_back(frame)) {
    for (std::size_t at = 0; at < frame.cells.size();) {
      std::array<std::uint32_t, 2> counts{};
      take(counts.data(), sizeof counts);
      at += counts[0];
      if (at + counts[1] > frame.cells.size()) throw BrowserFailure("its frames were too long");
      take(frame.cells.data() + at, counts[1] * sizeof(picture::Pixel));
      at += counts[1];
    }
  }
  if (frames.empty()) throw BrowserFailure("it drew no frame");
  return frames;
}

/// Every pixel that the artboard covers any part of.
picture::Box place_of_artboard(const Json& answer, const picture::Shot& shot) {
  const auto size = static_cast<double>(shot.size);
  const auto side = [&](const char* key) {
    return answer.at(key).is_number() ? std::max(answer[key].get<double>(), 0.0) : 0;
  };
  const double longer = std::max({side("width"), side("height"), 1e-9});
  const auto inset = [&](const char* key) {
    return static_cast<std::size_t>(std::floor(size / 2 * (1 - (1 - 2 * shot.margin) * side(key) / longer) + 1e-6));
  };
  return {inset("width"), inset("height"), shot.size - inset("width"), shot.size - inset("height")};
}

class BrowserStudio final : public picture::Studio {
 public:
  BrowserStudio(std::string program, double timeout) : program_(std::move(program)), timeout_(timeout) {}

  picture::Film shoot(std::string_view file, const picture::Shot& shot) override {
    Stage stage = take_stage(shot.runtime);
    try {
      const std::string bytes = stage.file == file ? "" : io::base64(file);
      Json answer =
          stage.browser->evaluate(stage.page,
                                  fmt::format("studio.shoot('{}', {})", bytes,
                                              shot_to_json(shot).dump(-1, ' ', true, Json::error_handler_t::replace)),
                                  timeout_ * std::max(1.0, static_cast<double>(shot.length) / frames_per_timeout));
      if (!bytes.empty()) stage.file = file;
      picture::Film film{
          frames_in(io::from_base64(std::move(answer.at("frames").get_ref<std::string&>())).value_or(""), shot.size),
          place_of_artboard(answer, shot)};
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(stage));
      return film;
    } catch (const BrowserFailure& failure) {
      // A runtime that has trapped is not used again.
      stage.browser->close(stage.page);
      throw picture::DrawFailure(failure.what());
    }
  }

 private:
  /// A page with a runtime in it. Each thread that draws has one for each runtime.
  struct Stage {
    std::shared_ptr<Browser> browser;
    picture::Runtime runtime;
    Browser::Page page;
    std::string file;  ///< that it has loaded
    std::thread::id last_user = std::this_thread::get_id();
  };

  Stage take_stage(picture::Runtime runtime) {
    std::unique_lock lock(mutex_);
    if (!browser_ || !browser_->is_alive()) {
      idle_.clear();
      browser_ = std::make_shared<Browser>(program_);
    }
    const auto own = std::find_if(idle_.begin(), idle_.end(), [&](const Stage& each) {
      return each.runtime == runtime && each.last_user == std::this_thread::get_id();
    });
    if (own != idle_.end()) {
      Stage stage = std::move(*own);
      idle_.erase(own);
      return stage;
    }
    Stage stage{browser_, runtime};
    lock.unlock();
    try {
      constexpr Browser::Seconds longest_start{120};
      stage.page = stage.browser->open_page();
      stage.browser->evaluate(stage.page,
                              fmt::format("{};animauditParts.studio().then((made) => void (globalThis.studio = made))",
                                          reports::runtime_script(runtime)),
                              longest_start);
    } catch (const BrowserFailure& failure) {
      throw UserError(
          fmt::format("the browser {} could not start {}'s runtime: {}", program_, name_of(runtime), failure.what()));
    }
    return stage;
  }

  std::string program_;
  Browser::Seconds timeout_;
  std::mutex mutex_;
  std::shared_ptr<Browser> browser_;
  std::vector<Stage> idle_;
};

}  // namespace

std::shared_ptr<picture::Studio> make_browser_studio(const picture::Settings& settings) {
  if (reports::runtime_script(picture::Runtime::rive).empty())
    throw UserError("this animaudit was built with ANIMAUDIT_VIEWER=OFF, and cannot draw");
  return std::make_shared<BrowserStudio>(find_browser(settings.browser), settings.timeout);
}

}  // namespace animaudit::runner
