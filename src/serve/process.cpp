#include "serve/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

#include "serve/worker.hpp"

namespace tacit::serve {
namespace {

/// The worker holds none of the server's connections. Ctrl-C reaches it too, but stays blocked, so
/// that it ends in its own time when the server closes the channel.
[[noreturn]] void become_worker(int socket, pid_t server, const Origin& origin,
                                const Settings& settings) noexcept {
    constexpr int own = STDERR_FILENO + 1;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != server || dup2(socket, own) != own) _exit(EXIT_FAILURE);
    closefrom(own + 1);
    std::signal(SIGIO, SIG_IGN);
    work(Channel(Handle(own)), origin, settings);
    _exit(EXIT_SUCCESS);
}

Handle start_worker(const Origin& origin, const Settings& settings, pid_t& id) {
    constexpr const char* failure = "cannot start a worker";
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), failure);
    Handle ours(ends[0]);
    const Handle theirs(ends[1]);
    checked(fcntl(ours.get(), F_SETFL, O_NONBLOCK), failure);
    const pid_t server = getpid();
    id = checked(fork(), failure);
    if (id == 0) become_worker(theirs.get(), server, origin, settings);
    return ours;
}

}  // namespace

void Job::finish(Answer answer) {
    if (done) std::exchange(done, nullptr)(std::move(answer));
}

Process::Process(const Origin& origin, const Settings& settings)
    : channel_(start_worker(origin, settings, id_)) {}

Process::~Process() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    for (Job& job : jobs_) job.fail("the policy's worker has stopped");
}

bool Process::is_lost(Clock::time_point now) const {
    if (has_ended_) return true;
    if (!loaded_) return now - heard_ > limits::to_load;
    return !jobs_.empty() && now - heard_ > limits::to_answer;
}

void Process::give(Job job) {
    if (jobs_.empty()) heard_ = Clock::now();
    channel_.post(job.order);
    backlog_ += job.order.size();
    jobs_.push_back(std::move(job));
}

void Process::expire(Clock::time_point now) {
    for (Job& job : jobs_) {
        if (job.deadline < now) job.fail("the policy took too long");
    }
}

pollfd Process::flush() {
    channel_.flush();
    if (channel_.has_unsent()) return {channel_.descriptor(), POLLIN | POLLOUT, 0};
    if (std::exchange(is_retiring_, false)) shutdown(channel_.descriptor(), SHUT_WR);
    return {channel_.descriptor(), POLLIN, 0};
}

void Process::receive() {
    has_ended_ = !channel_.receive();
    while (const auto message = channel_.next()) {
        heard_ = Clock::now();
        if (!loaded_) {
            loaded_ = decoded<Loaded>(*message);
            continue;
        }
        jobs_.front().finish(decoded<Answer>(*message));
        backlog_ -= jobs_.front().order.size();
        jobs_.pop_front();
    }
}

}  // namespace tacit::serve
