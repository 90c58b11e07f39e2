#include "nav/service/program/shared_options.h"

#include <cstdint>

#include "absl/strings/numbers.h"

namespace flownav::service {

CLI::Option* AddRepeated(CLI::App& command, const std::string& name,
                         std::vector<std::string>& values, const std::string& description) {
  return command.add_option(name, values, description)->allow_extra_args(false);
}

CLI::Validator InDecimal() {
  const auto rewrite = [](std::string& text) -> std::string {
    int64_t number = 0;
    if (!absl::SimpleAtoi(text, &number)) return "\"" + text + "\" is not a whole number";
    text = std::to_string(number);
    return "";
  };
  return {rewrite, ""};
}

CLI::Option* AddCount(CLI::App& command, const std::string& name, int least, int most,
                      const std::function<void(const int&)>& store,
                      const std::string& description) {
  return command.add_option_function<int>(name, store, description)
      ->transform(InDecimal())
      ->check(CLI::Range(least, most).description(""))
      ->type_name("N");
}

void AddThreads(CLI::App& command, int& threads) {
  AddCount(
      command, "--threads", 0, 1024, [&threads](int count) { threads = count; },
      "Workers; 0, the default, is one for each core");
}

void AddProfile(CLI::App& command, uint8_t& profile, const std::string& description) {
  AddCount(
      command, "--profile", 0, UINT8_MAX,
      [&profile](int number) { profile = static_cast<uint8_t>(number); }, description);
}

void AddReportOptions(CLI::App& command, ReportOptions& report, const std::string& png_help) {
  command.add_option("--png", report.png, png_help)->type_name("FILE");
  command.add_option("--scale", report.scale, "Pixels for each cell; by default it fits a screen")
      ->type_name("N");
  command.add_flag("--json", report.json, "Print one JSON object instead of text");
}

CLI::Option* AddMap(CLI::App& command, MapFlags& map) {
  CLI::Option* const path =
      command.add_option("MAP", map.path, "A Tiled, LDtk, CSV, PNG or Moving AI map")
          ->type_name("");
  const auto describe = [path](CLI::Option* flag, const std::string& value) {
    flag->needs(path)->option_text(value)->group("Map options");
  };
  describe(AddRepeated(command, "--blocked", map.blocked,
                       "A layer, class, value or property that blocks; may be repeated"),
           "NAME");
  describe(AddRepeated(command, "--cost", map.costs, "One that costs; 1 opens what would block"),
           "NAME=COST");
  describe(AddRepeated(command, "--blocked-for", map.blocked_for, "As --blocked, for profile N"),
           "N:NAME");
  describe(AddRepeated(command, "--cost-for", map.costs_for, "As --cost, for profile N"),
           "N:NAME=COST");
  describe(AddRepeated(command, "--see-through", map.see_through,
                       "One that stops neither sight nor bullets"),
           "NAME");
  describe(command.add_flag("--no-conventions", map.no_conventions,
                            "Only what is named counts, and not the usual names"),
           " ");
  describe(AddCount(
               command, "--no-conventions-for", 0, UINT8_MAX,
               [&map](int profile) { map.no_conventions_for.push_back(profile); },
               "The same, for profile N alone")
               ->trigger_on_parse(),
           "N");
  describe(command.add_option("--level", map.level, "One level or world of an LDtk project"),
           "NAME");
  describe(AddCount(
               command, "--depth", INT32_MIN, INT32_MAX, [&map](int depth) { map.depth = depth; },
               "One depth of an LDtk world"),
           "N");
  describe(
      command.add_option("--cell-size", map.cell_size, "In the map's pixels; a tile by default"),
      "SIZE");
  return path;
}

}  // namespace flownav::service
