#include "nav/service/http/serve.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ostream>

#include "nav/service/http/server.h"
#include "nav/service/http/service.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

// Turns the first SIGINT or SIGTERM into the return of Wait. It may land on any thread, and a
// handler may do little but write to a pipe.
class StopSignal {
 public:
  StopSignal() {
    if (pipe(pipe_.data()) != 0) return;
    write_end = pipe_[1];
    struct sigaction action = {};
    action.sa_handler = Notify;
    action.sa_flags = SA_RESTART;
    for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &previous_[i]);
  }
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal() {
    if (!ok()) return;
    for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &previous_[i], nullptr);
    for (const int end : pipe_) close(end);
  }

  bool ok() const { return pipe_[0] >= 0; }

  // A second signal ends the process at once, which is the way out of a very long command.
  void Wait() {
    char byte = 0;
    while (read(pipe_[0], &byte, 1) < 0 && errno == EINTR) {
    }
    for (const int number : kSignals) std::signal(number, SIG_DFL);
  }

 private:
  static constexpr std::array<int, 2> kSignals = {SIGINT, SIGTERM};
  static inline std::atomic<int> write_end = -1;

  static void Notify(int /*number*/) {
    const int interrupted = errno;
    [[maybe_unused]] const ssize_t written = write(write_end, "!", 1);
    errno = interrupted;
  }

  std::array<int, 2> pipe_ = {-1, -1};
  std::array<struct sigaction, kSignals.size()> previous_ = {};
};

}  // namespace

absl::Status Serve(Interpreter& interpreter, const ServiceOptions& options, std::ostream& out) {
  StopSignal stop;
  if (!stop.ok()) return absl::ResourceExhaustedError("cannot open a pipe to wait for signals");
  Service service(interpreter, options.root);
  FLOWNAV_ASSIGN_OR_RETURN(const std::unique_ptr<HttpServer> server,
                           HttpServer::Start(options.port, [&](const HttpRequest& request) {
                             return service.Answer(request);
                           }));
  out << "The sandbox is at http://127.0.0.1:" << server->port() << "/\n"
      << "Commands go to POST /v1/commands. Ctrl+C stops it.\n"
      << std::flush;
  stop.Wait();
  if (service.Stop()) {
    out << "Stopping after the running command. Ctrl+C again stops at once.\n" << std::flush;
  }
  return absl::OkStatus();
}

}  // namespace flownav::service
