// Each oversized input, by every way that it can come in.
#include "tests/limits/inputs.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "flownav/flownav_c.h"
#include "flownav/formats/load_map.h"
#include "flownav/formats/scene.h"
#include "flownav/limits.h"
#include "nav/service/commands/scenario.h"
#include "tests/nav/http/running_service.h"

namespace flownav::test {
namespace {

using testing::HasSubstr;

class CappedService : public service::ServiceFixture {
 protected:
  // Otherwise each of the service's threads reserves 64 MiB of the cap as it first allocates.
  static void SetUpTestSuite() { setenv("MALLOC_ARENA_MAX", "1", 1); }
};

class OversizedInput : public CappedService, public testing::WithParamInterface<Oversized> {
 protected:
  static void ExpectRefused(const char* way, const std::function<std::string()>& call) {
    EXPECT_THAT(Capped(GetParam().cap, call), HasSubstr(GetParam().error)) << "by " << way;
  }

  void ExpectMapRefused() const {
    ExpectRefused("C++", [&] { return formats::LoadMap(File()).status().ToString(); });
    ExpectRefused("C", [&] {
      flownav_world world;
      flownav_world_load_map(File().c_str(), nullptr, nullptr, &world);
      return flownav_last_error();
    });
  }

  static void ExpectSaveRefused(const std::string& save) {
    ExpectRefused("C++", [&] { return NavigationManager::Load(save).status().ToString(); });
    ExpectRefused("C", [&] {
      flownav_world world;
      flownav_world_load(save.data(), save.size(), nullptr, &world);
      return flownav_last_error();
    });
  }

  // The world must be as it was, and the next command must be answered.
  void ExpectCommandRefused(const std::string& command) {
    const std::string hash = R"({"op": "hash"})";
    Do(service::kCreate);
    const std::string before = Do(hash)["hash"];
    Impose(GetParam().cap, service_->id());
    EXPECT_THAT(Post("/v1/commands", command).body, HasSubstr(GetParam().error)) << "by HTTP";
    EXPECT_EQ(Do(hash)["hash"], before);

    service::WriteText(root_ / "scenario",
                       std::string(service::kCreate) + "\n" + command + "\n" + hash);
    const std::string replies = Capped(GetParam().cap, [&] {
      service::Interpreter interpreter({.folder = root_});
      std::ifstream scenario(root_ / "scenario");
      std::ostringstream out;
      RunScenario(interpreter, scenario, out).IgnoreError();
      return out.str();
    });
    EXPECT_THAT(replies, testing::AllOf(HasSubstr(GetParam().error), HasSubstr(before)))
        << "in a scenario";
  }

  std::filesystem::path File() const { return root_ / "input"; }
};

TEST_P(OversizedInput, IsRefusedUnderACapWithItsLimitNamed) {
  const Oversized& input = GetParam();
  const std::string bytes = input.make ? input.make() : "";
  if (input.kind == InputKind::kCommand) return ExpectCommandRefused(bytes);

  service::WriteText(File(), bytes);
  if (!input.make)
    std::filesystem::resize_file(File(), kMaxFileBytes + 1);  // A hole takes no room.
  if (input.kind == InputKind::kMap) {
    ExpectMapRefused();
    ExpectCommandRefused(R"({"op": "load_map", "path": "input"})");
  } else if (input.kind == InputKind::kScene) {
    ExpectRefused("C++", [&] { return formats::ReadScene(File()).status().ToString(); });
    ExpectCommandRefused(R"({"op": "load_scene", "path": "input"})");
  } else {
    if (input.make) ExpectSaveRefused(bytes);
    ExpectCommandRefused(R"({"op": "load", "path": "input"})");
  }
}

INSTANTIATE_TEST_SUITE_P(, OversizedInput, testing::ValuesIn(OversizedInputs()),
                         [](const auto& test) { return test.param.name; });

TEST_F(CappedService, OutlivesAFileThatIsWithinTheLimitsButTooLargeForIt) {
  service::WriteText(root_ / "large", "");
  std::filesystem::resize_file(root_ / "large", kMaxFileBytes / 2);
  Do(service::kCreate);
  Impose({64, 30}, service_->id());
  EXPECT_THAT(Post("/v1/commands", R"({"op": "load_map", "path": "large"})").body,
              HasSubstr("not enough memory"));
  Do(R"({"op": "step"})");
}

}  // namespace
}  // namespace flownav::test
