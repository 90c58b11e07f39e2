// The pieces of the command line that several subcommands have.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>
#include <vector>
#include "nav/service/program/field_report.h"
#include "nav/service/program/map_flags.h"

namespace flownav::service {

// One value each time, so that a file name after it is not taken for another.
CLI::Option* AddRepeated(CLI::App& command, const std::string& name,
                         std::vector<std::string>& values, const std::string& description);
// A transform for whole numbers. Without it, CLI11 reads 010 as octal.
CLI::Validator InDecimal();
CLI::Option* AddCount(CLI::App& command, const std::string& name, int least, int most,
                      const std::function<void(const int&)>& store, const std::string& description);

void AddThreads(CLI::App& command, int& threads);
void AddProfile(CLI::App& command, uint8_t& profile, const std::string& description);
void AddReportOptions(CLI::App& command, ReportOptions& report, const std::string& png_help);
// The argument MAP, which is returned, and the flags for its rules.
CLI::Option* AddMap(CLI::App& command, MapFlags& map);

}  // namespace flownav::service
