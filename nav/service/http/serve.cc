#include "nav/service/http/serve.h"

namespace flownav::service {

absl::Status Serve(Interpreter&, const ServiceOptions&, std::ostream&) {
  return absl::UnimplementedError("the service is not built yet");
}

}  // namespace flownav::service
