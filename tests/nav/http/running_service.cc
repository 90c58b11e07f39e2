#include "tests/nav/http/running_service.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <utility>

#include "tests/support/paths.h"

namespace flownav::service {

Program::Program(const std::filesystem::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), test::ProgramPath());
  std::vector<char*> pointers(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  std::array<int, 2> ends = {};
  EXPECT_EQ(pipe(ends.data()), 0);
  id_ = fork();
  if (id_ == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execv(pointers[0], pointers.data());
    _exit(127);
  }
  close(ends[1]);
  output_ = ends[0];
}

Program::~Program() {
  Signal(SIGKILL);
  Wait();
  close(output_);
}

std::string Program::ReadLine() {
  std::string line;
  for (char next = 0; !line.ends_with('\n') && read(output_, &next, 1) == 1;) line += next;
  return line;
}

std::string Program::ReadRest() {
  std::string text;
  for (std::string line = ReadLine(); !line.empty(); line = ReadLine()) text += line;
  return text;
}

void Program::Signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

int Program::Wait() {
  int status = 0;
  if (id_ > 0) waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

Connection::Connection(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof(address)), 0);
}

Connection::~Connection() { close(socket_); }

void Connection::Send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return;
    bytes.remove_prefix(sent);
  }
}

void Connection::CloseOwnSide() const { shutdown(socket_, SHUT_WR); }

bool Connection::ReceiveMore() {
  std::array<char, 65536> block;
  const ssize_t size = recv(socket_, block.data(), block.size(), 0);
  if (size > 0) received_.append(block.data(), size);
  return size > 0;
}

Answer Connection::Receive() {
  while (received_.find("\r\n\r\n") == std::string::npos) {
    if (!ReceiveMore()) return {};
  }
  Answer answer = {.status = std::stoi(received_.substr(9, 3)),
                   .head = received_.substr(0, received_.find("\r\n\r\n") + 4)};
  const size_t key = answer.head.find("Content-Length: ");
  const size_t length = key == std::string::npos ? 0 : std::stoul(answer.head.substr(key + 16));
  while (received_.size() < answer.head.size() + length && ReceiveMore()) {
  }
  answer.body = received_.substr(answer.head.size(), length);
  received_.erase(0, answer.head.size() + length);
  return answer;
}

std::string Connection::ReceiveRest() {
  while (ReceiveMore()) {
  }
  return std::exchange(received_, {});
}

void ServiceFixture::SetUp() {
  std::string folder = ::testing::TempDir() + "flownav-http-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  outside_ = folder;
  root_ = outside_ / "root";
  std::filesystem::create_directory(root_);
  Start({"--port", "0"});
}

void ServiceFixture::TearDown() {
  if (service_) {
    EXPECT_EQ(Get("/health").status, 200);
    service_->Signal(SIGTERM);
    const std::string output = service_->ReadRest();
    EXPECT_EQ(service_->Wait(), 0) << output;
  }
  std::filesystem::remove_all(outside_);
}

void ServiceFixture::Start(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "serve");
  service_.reset();
  service_ = std::make_unique<Program>(root_, std::move(arguments));
  const std::string line = service_->ReadLine();
  ASSERT_THAT(line, HasSubstr("http://127.0.0.1:"));
  port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

Answer ServiceFixture::Exchange(std::string_view request) const {
  Connection connection(port_);
  connection.Send(request);
  return connection.Receive();
}

Answer ServiceFixture::Get(const std::string& path) const {
  return Exchange("GET " + path + " HTTP/1.1\r\n" + Host() + "\r\n");
}

Answer ServiceFixture::Post(const std::string& path, std::string_view body,
                            std::string headers) const {
  if (headers.empty()) headers = Host();
  return Exchange("POST " + path + " HTTP/1.1\r\n" + headers + "Content-Length: " +
                  std::to_string(body.size()) + "\r\n\r\n" + std::string(body));
}

Json ServiceFixture::Run(std::string_view commands) const {
  const Answer answer = Post("/v1/commands", commands);
  EXPECT_EQ(answer.status, 200) << answer.body;
  return answer.json();
}

Json ServiceFixture::Do(std::string_view commands) const {
  Json reply = Run(commands);
  EXPECT_THAT(reply.dump(), Not(HasSubstr(R"("ok":false)")));
  return reply;
}

void WriteText(const std::filesystem::path& path, std::string_view text) {
  std::ofstream(path, std::ios::binary) << text;
}

}  // namespace flownav::service
