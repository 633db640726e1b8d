#include "serve/workers/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>

namespace tacit::serve {
namespace {

/// The worker holds none of the server's connections. Ctrl-C reaches it too, but stays blocked, so
/// that it ends in its own time when the server closes the channel.
[[noreturn]] void become_worker(int socket, const Work& work) noexcept {
    constexpr int own = STDERR_FILENO + 1;
    if (dup2(socket, own) != own) _exit(EXIT_FAILURE);
    closefrom(own + 1);
    Channel channel{Handle(own)};
    work(channel);
    _exit(EXIT_SUCCESS);
}

Handle start_worker(const Work& work, pid_t& id) {
    constexpr const char* failure = "cannot start a worker";
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), failure);
    Handle ours(ends[0]);
    const Handle theirs(ends[1]);
    checked(fcntl(ours.get(), F_SETFL, O_NONBLOCK), failure);
    id = fork_tied(SIGKILL, failure);
    if (id == 0) become_worker(theirs.get(), work);
    return ours;
}

Answer answer_to(const Order& order, const std::function<Answer(const Order&)>& perform) {
    if (Clock::now() > order.deadline) return {Answer::Status::unserved, "the server is too busy"};
    try {
        return perform(order);
    } catch (const std::exception& error) {
        return {Answer::Status::failed, error.what()};
    }
}

}  // namespace

void Mailbox::post(Listener& listener, Answer answer) {
    if (listener) answered_.emplace_back(std::exchange(listener, nullptr), std::move(answer));
}

void Mailbox::deliver() {
    while (!answered_.empty()) {
        for (const auto& [listener, answer] : std::exchange(answered_, {})) listener(answer);
    }
}

Job::Job(decltype(Order::task) task, Patience how_long, Listener told)
    : patience(how_long),
      order(encoded(Order{std::move(task), arrived + patience.in_all})),
      listener(std::move(told)) {}

Job::Job(const Briefing& setup) : patience{limits::to_load}, order(*setup) {}

void answer_orders(Channel& channel, const std::function<Answer(const Order&)>& perform) {
    constexpr std::chrono::milliseconds longest_hold{1};
    for (; channel.receive(); channel.flush()) {
        Clock::time_point flushed = Clock::now();
        while (const auto order = channel.next()) {
            channel.post(encoded(answer_to(decoded<Order>(*order), perform)));
            if (Clock::now() - flushed < longest_hold) continue;
            channel.flush();
            flushed = Clock::now();
        }
    }
}

Process::Process(const Work& work, Mailbox& mailbox)
    : channel_(start_worker(work, id_)), mailbox_(mailbox) {}

Process::~Process() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    for (Job& job : jobs_) {
        mailbox_.post(job.listener,
                      {Answer::Status::unserved, "tacit has stopped short of an answer"});
    }
}

bool Process::is_lost(Clock::time_point now) const {
    return has_ended_ || is_too_large_ ||
           (!jobs_.empty() && now - heard_ > jobs_.front().patience.to_replace);
}

void Process::give(Job job) {
    if (job.briefing && job.briefing != briefing_) {
        briefing_ = job.briefing;
        ++briefings_;
        if (!briefing_->empty()) send(Job(briefing_));
    }
    send(std::move(job));
}

void Process::send(Job job) {
    if (jobs_.empty()) heard_ = Clock::now();
    channel_.post(job.order);
    backlog_ += job.briefing ? job.order.size() : 0;
    jobs_.push_back(std::move(job));
}

// The time that a briefing takes is not held against the jobs that come after it.
void Process::expire(Clock::time_point now) {
    for (Job& job : jobs_) {
        const auto most = std::max(job.patience.to_give_up, jobs_.front().patience.to_give_up);
        if (now - heard_ > most || job.is_overdue(now)) {
            mailbox_.post(job.listener,
                          {now - heard_ > most ? Answer::Status::failed : Answer::Status::unserved,
                           "the policy took too long"});
        }
    }
}

void Process::confine(std::size_t most_bytes) {
    std::size_t mapped = 0;
    std::size_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", id_)) >> mapped >> resident;
    if (resident * getpagesize() <= most_bytes) return;
    is_too_large_ = true;
    if (jobs_.empty()) return;
    mailbox_.post(jobs_.front().listener,
                  {Answer::Status::failed,
                   fmt::format("this needs more than the {} GB of memory that a page may have",
                               most_bytes >> 30U)});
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
        Job& job = jobs_.front();
        mailbox_.post(job.listener, decoded<Answer>(*message));
        backlog_ -= job.briefing ? job.order.size() : 0;
        jobs_.pop_front();
    }
}

}  // namespace tacit::serve
