#include "core/base/child_process.h"

#include "core/base/error.h"

#include <array>
#include <csignal>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sparselens {

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments) {
    // Unlike a pipe, a socket can be written without SIGPIPE.
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
        throw Error(program.string(), "cannot be started: " + getErrnoMessage());
    constexpr int bufferBytes = 4 << 20;
    for (const int end : sockets)
        setsockopt(end, SOL_SOCKET, SO_SNDBUF, &bufferBytes, sizeof bufferBytes);

    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers;
    for (std::string& argument : arguments)
        pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], STDOUT_FILENO);
    const int error = posix_spawn(&processId_, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(sockets[1]);
    socket_ = sockets[0];
    if (error != 0) {
        close(socket_);
        throw Error(program.string(), "cannot be started: " + std::generic_category().message(error));
    }
}

ChildProcess::~ChildProcess() {
    kill(processId_, SIGKILL);
    close(socket_);
    waitpid(processId_, nullptr, 0);
}

bool ChildProcess::read(std::span<char> out) const {
    while (!out.empty()) {
        const ssize_t count = recv(socket_, out.data(), out.size(), MSG_WAITALL);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        out = out.subspan(std::max<ssize_t>(count, 0));
    }
    return true;
}

bool ChildProcess::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

} // namespace sparselens
