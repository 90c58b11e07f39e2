#include "nav/service/program/field_report.h"

#include <cmath>
#include <ostream>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/commands/write_values.h"
#include "nav/service/picture/encode_png.h"
#include "nav/service/program/field_picture.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

std::string DescribeSample(const FlowSample& sample) {
  switch (sample.state) {
    case SampleState::kMoving:
      return absl::StrFormat("cost %.2f", sample.cost);
    case SampleState::kArrived:
      return absl::StrFormat("arrived, cost %.2f", sample.cost);
    case SampleState::kBlocked:
      return "blocked: no room to stand";
    case SampleState::kOutside:
      return "outside the map";
    default:
      return std::string(StateName(sample.state));
  }
}

std::string DescribeEffort(const Effort& effort) {
  return absl::StrFormat("%.3f ms, %d tile visit%s", effort.milliseconds, effort.tiles_solved,
                         effort.tiles_solved == 1 ? "" : "s");
}

void PrintRoute(const FieldStudy& study, size_t index, std::ostream& out) {
  const Route& route = study.routes[index];
  out << absl::StrFormat("%-16s %s", absl::StrFormat("from %g,%g", route.from.x, route.from.y),
                         DescribeSample(route.sample));
  if (route.sample.direction != Vec2{}) {
    out << absl::StrFormat(", direction %.2f,%.2f", route.sample.direction.x,
                           route.sample.direction.y);
  }
  if (route.goal && study.question.request.goal.parts().size() > 1) {
    out << ", to goal " << *route.goal;
  }
  if (study.preview) out << "; with the preview: " << DescribeSample(study.preview->after[index]);
  out << '\n';
}

void PrintText(std::string_view map_name, NavigationManager& world, const FieldStudy& study,
               const ReportOptions& options, std::ostream& out) {
  const FieldRequest& request = study.question.request;
  out << absl::StrFormat("map              %s, %dx%d\n", map_name, world.grid().columns,
                         world.grid().rows);
  out << absl::StrFormat("field            %s, radius %g, %d goal cell%s\n",
                         MetricName(request.metric), request.radius, study.goal_cells,
                         study.goal_cells == 1 ? "" : "s");
  for (size_t i = 0; i < study.routes.size(); ++i) PrintRoute(study, i, out);
  if (study.preview) {
    out << "preview          "
        << (study.preview->cuts_off ? "cuts off a start" : "cuts nothing off") << '\n';
  }
  if (!study.routes.empty()) out << "starts alone     " << DescribeEffort(study.for_starts) << '\n';
  out << absl::StrFormat("whole field      %s, %d KiB, %s\n", DescribeEffort(study.for_whole_field),
                         (world.fields().stats().bytes + 1023) / 1024,
                         world.fields().instruction_set());
  if (options.png) out << "picture          " << *options.png << '\n';
}

Reply EffortJson(const Effort& effort) {
  return {{"milliseconds", effort.milliseconds}, {"tiles_solved", effort.tiles_solved}};
}

void PrintJson(std::string_view map_name, NavigationManager& world, const FieldStudy& study,
               const ReportOptions& options, std::ostream& out) {
  const FieldRequest& request = study.question.request;
  Reply json = {{"map", map_name},           {"columns", world.grid().columns},
                {"rows", world.grid().rows}, {"metric", MetricName(request.metric)},
                {"radius", request.radius},  {"goal_cells", study.goal_cells},
                {"samples", Reply::array()}};
  for (const Route& route : study.routes) {
    Reply& sample = json["samples"].emplace_back(Joined({{"from", route.from}}, route.sample));
    sample.update({{"goal", route.goal}, {"path", route.path}});
  }
  if (study.preview) json["preview"] = *study.preview;
  json["starts_alone"] = EffortJson(study.for_starts);
  json["whole_field"] = EffortJson(study.for_whole_field);
  json["bytes"] = world.fields().stats().bytes;
  json["instruction_set"] = world.fields().instruction_set();
  if (options.png) json["png"] = *options.png;
  out << ReplyText(std::move(json)) << '\n';
}

}  // namespace

absl::Status ReportField(std::string_view map_name, NavigationManager& world,
                         const FieldStudy& study, const ReportOptions& options, std::ostream& out) {
  if (options.png) {
    FLOWNAV_ASSIGN_OR_RETURN(const Layout layout, Layout::Create(world.grid(), options.scale));
    Painter painter(layout);
    FLOWNAV_RETURN_IF_ERROR(DrawStudy(world, study, painter));
    FLOWNAV_ASSIGN_OR_RETURN(const std::string png, EncodePng(painter.canvas()));
    FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(*options.png, png));
  }
  (options.json ? PrintJson : PrintText)(map_name, world, study, options, out);
  return absl::OkStatus();
}

}  // namespace flownav::service
