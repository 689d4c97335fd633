#include "view/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <mutex>

#include "model/text.h"
#include "view/page.h"
#include "view/parts.h"

namespace irlog::view {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";

/// A site can point a name of its own at 127.0.0.1, and the browser then lets it read the answers.
/// Any port will do, so that a tunnel works.
bool is_local(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_count(host.substr(colon + 1))) host = host.substr(0, colon);
  return host == loopback || host == "localhost" || host == "[::1]";
}

void refuse(Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(message, "text/plain; charset=utf-8");
}

/// Parts are named as in the one-file page.
std::string part_named(QueryScope& scope, const Request& request) {
  const std::string name = request.matches[1];
  const Target target = scope.target(request.get_param_value("run"));
  const std::vector<std::string_view> words = split(name, '/');
  const auto missing = [&] { return Error("there is no part " + name); };
  const auto index = [&](std::size_t word, std::size_t limit) {
    const auto found = word < words.size() ? parse_count(words[word]) : std::nullopt;
    if (!found || *found >= limit) throw missing();
    return *found;
  };
  if (name == "index" || name == "opening" || words.front() == "source") {
    SourceFiles files(target, dialect_of);
    if (name == "index") return index_part(target, files, scope.store().run_names());
    return name == "opening" ? files.opening_part() : files.source_part(index(1, files.names().size()));
  }
  if (name == "registers") return registers_part(target, dialect_of);
  if (words.front() == "rules") {
    const std::vector<const Rulebook*> rulebooks = rulebooks_of(target);
    return rules_part(*rulebooks[index(1, rulebooks.size())]);
  }
  const Function& function = scope.load(*target.run, *target.functions[index(1, target.functions.size())]);
  if (words.front() == "function") return function_part(function);
  if (words.front() == "lineage") return lineage_part(function);
  if (words.front() == "inlining") return inlining_part(function);
  if (words.front() == "registers") return registers_part(function);
  if (words.front() == "versus")
    return versus_part(function, scope.target(request.get_param_value("versus")), dialect_of);
  if (words.front() != "why") throw missing();
  const auto rule = static_cast<RuleId>(index(2, function.rulebook().rules().size()));
  return why_part(function, Question::about_rule(rule, function.rulebook(), function.dialect()));
}

void serve_text(httplib::Server& server, const std::string& path, std::string text, const std::string& type) {
  server.Get(path, [text = std::move(text), type](const Request& /*request*/, Response& response) {
    response.set_content(text, type + "; charset=utf-8");
  });
}

}  // namespace

void serve(QueryScope& scope, std::uint16_t port, const std::function<void(int)>& listening) {
  httplib::Server server;
  server.set_default_headers({
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
       "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  });
  // The default is SO_REUSEPORT, with which two servers would share a port and neither would know.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(0);
  server.set_pre_routing_handler([](const Request& request, Response& response) {
    if (is_local(request.get_header_value("Host"))) return httplib::Server::HandlerResponse::Unhandled;
    refuse(response, 403, "irlog answers only to localhost and 127.0.0.1\n");
    return httplib::Server::HandlerResponse::Handled;
  });

  serve_text(server, "/", served_page(), "text/html");
  serve_text(server, "/viewer.css", std::string(viewer_file("viewer.css")), "text/css");
  // As `text/javascript`, cpp-httplib would spend longer compressing it than the page takes to open.
  serve_text(server, "/viewer.js", std::string(viewer_file("viewer.js")), "application/javascript");
  std::mutex one_query;
  server.Get("/part/(.+)", [&](const Request& request, Response& response) {
    const std::scoped_lock lock(one_query);
    try {
      response.set_content(part_named(scope, request), "application/octet-stream");
    } catch (const Error& error) {
      refuse(response, 404, fmt::format("{}\n{}", error.what(), error.hint()));
    }
  });

  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0) {
    throw Error(fmt::format("cannot listen on {}:{}", loopback, port),
                "without --port, irlog picks a free one");
  }
  listening(bound);
  if (!server.listen_after_bind()) throw Error("the server stopped accepting connections");
}

}  // namespace irlog::view
