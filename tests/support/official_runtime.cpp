#include "tests/support/official_runtime.hpp"

#include "oracles/io/json.hpp"
#include "tests/support/process.hpp"

namespace animaudit::test {

std::vector<Played> play_officially(const std::vector<Job>& jobs) {
  const Scratch scratch;
  Json list = Json::array();
  for (const Job& job : jobs) {
    const std::string name = std::to_string(list.size()) + ".riv";
    scratch.write(name, job.bytes);
    Json steps = Json::array();
    for (const Step& step : job.steps)
      steps.push_back({{"input", step.input}, {"value", step.value}, {"seconds", step.seconds}});
    list.push_back({{"path", name},
                    {"steps", steps},
                    {"nodes", job.nodes},
                    {"frames", job.frames},
                    {"animation", job.animation},
                    {"driver", job.driver}});
  }
  scratch.write("jobs.json", list.dump());
  const Finished done = run_process({"node", in_checkout("tests/runtime/play.js"), "jobs.json"}, scratch.root());
  if (done.status != 0)
    throw std::runtime_error("the official runtime did not run; ./dev test installs it\n" + done.err);
  std::vector<Played> results;
  for (const Json& result : Json::parse(done.out))
    results.push_back({result["verdict"], result["worlds"], result["changes"]});
  return results;
}

}  // namespace animaudit::test
