#!/usr/bin/env python3
"""Large and runaway programs, each under a 1 GB cap on the address space.

Usage: test_limits.py TENET [unittest arguments]

TENET must be a build without sanitizers, which reserve far more address space than that.
"""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from dataclasses import dataclass
from pathlib import Path

ADDRESS_SPACE_BYTES = 1 << 30
TIMEOUT_SECONDS = 120
ENDLESS_QUERY = ".range(I, 1, 1e15) & I < 0"
NO_QUERY_LIMIT = ("--query-limit", "1e17")

tenet = ""


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str


def cap_address_space():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_BYTES, ADDRESS_SPACE_BYTES))


class LimitTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def start(self, *flags, **agents):
        for name, source in agents.items():
            self.write(f"{name}.asl", source)
        process = subprocess.Popen(
            [tenet, "run", *(f"{name}.asl" for name in agents), *flags],
            cwd=self.folder, text=True, preexec_fn=cap_address_space,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.enterContext(process)
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.join)
        self.addCleanup(watchdog.cancel)
        return process

    def finish(self, process):
        stdout, stderr = process.communicate()
        self.assertNotEqual(process.returncode, -signal.SIGKILL, "it did not end in time")
        return Result(process.returncode, stdout, stderr)

    def run_agents(self, *flags, **agents):
        return self.finish(self.start(*flags, **agents))

    def peak_kilobytes_at(self, line, process):
        # Asked of the living process: after it, the figure would include this interpreter's.
        self.assertEqual(process.stdout.readline(), line)
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0])


class LargePrograms(LimitTest):
    def peak_kilobytes_of_counting_to(self, count):
        process = self.start(a=f"""
            !go.
            +!go <- !count(0, Total); .print(Total); .wait(3600000).
            +!count({count}, {count}).
            +!count(N, Total) <- !count(N + 1, Total).""")
        return self.peak_kilobytes_at(f"[a] {count}\n", process)

    def test_ten_million_tail_calls_take_constant_memory(self):
        small = self.peak_kilobytes_of_counting_to(1000)
        large = self.peak_kilobytes_of_counting_to(10_000_000)
        self.assertLess(large, small + 2048)

    def test_a_context_that_fails_inside_a_rule_leaves_nothing_behind(self):
        result = self.run_agents("--memory-limit", "8MB", a="""
            big(X) :- size(X) & X > 1. size(0). !loop(3000000).
            +!loop(0) <- .print(done).
            +!loop(N) : big(_) & true <- !loop(N - 1).
            +!loop(N) <- !loop(N - 1).""")
        self.assertEqual(result, Result(0, "[a] done\n", ""))

    def test_a_goal_nested_a_million_deep_returns_its_result(self):
        result = self.run_agents(a="""
            !go.
            +!go <- !sum(1000000, Sum); .print(Sum).
            +!sum(0, 0).
            +!sum(N, Sum) <- !sum(N - 1, Rest); Sum = Rest + N.""")
        self.assertEqual(result, Result(0, "[a] 500000500000\n", ""))

    def test_a_rule_nested_a_million_deep_returns_its_result(self):
        result = self.run_agents(a="""
            depth(0, 0).
            depth(N, D) :- N > 0 & depth(N - 1, Rest) & D = Rest + 1.
            !go.
            +!go : depth(1000000, D) <- .print(D).""")
        self.assertEqual(result, Result(0, "[a] 1000000\n", ""))

    def test_a_term_nested_a_million_deep_is_stored_compared_and_printed(self):
        result = self.run_agents(a="""
            !go.
            +!go <- !wrap(1000000, x, A); !wrap(1000000, x, B); A == B; +kept(A); ?kept(B);
                    .term2string(A, Text); .print(.length(Text)).
            +!wrap(0, T, T).
            +!wrap(N, T, Wrapped) <- !wrap(N - 1, f(T), Wrapped).""")
        self.assertEqual(result, Result(0, "[a] 3000001\n", ""))


class Populations(LimitTest):
    def test_a_million_agents_answer_a_broadcast_in_600_megabytes(self):
        self.write("c.asl", "mood(calm). +ping[source(S)] <- .send(S, achieve, pong).")
        self.write("a.asl", """
            n(0). !go.
            +!go <- .broadcast(tell, ping); .wait(n(1000000)); .print(all); .wait(3600000).
            +!pong <- true; !count.
            @[atomic] +!count : n(K) <- -+n(K + 1).""")
        self.write("m.mas2j", "MAS m { agents: a; c #1000000; }")
        process = self.start("m.mas2j", "--threads", "2")
        self.assertLess(self.peak_kilobytes_at("[a] all\n", process) * 1024, 600e6)

    def peak_kilobytes_of_coming_and_going(self, count):
        self.write("kid.asl", "+!leave(X) <- +got(X); .my_name(Me); .kill_agent(Me).")
        process = self.start(a=f"""
            !go.
            +!go <- for (.range(I, 1, {count})) {{
                        .concat("name", I, Text); .term2string(Atom, Text);
                        Fact =.. [Atom, [Text], []]; +Fact; -Fact;
                        .create_agent(Atom, "kid.asl"); .send(Atom, achieve, leave(Text));
                        .create_agent(Other, "kid.asl"); .kill_agent(Other);
                    }};
                    .print(done); .wait(3600000).""")
        return self.peak_kilobytes_at("[a] done\n", process)

    def test_strings_atoms_predicates_and_agents_leave_nothing_behind(self):
        small = self.peak_kilobytes_of_coming_and_going(2000)
        self.assertLess(self.peak_kilobytes_of_coming_and_going(200_000), small + 2048)


class FastSender(LimitTest):
    JOBS = 200_000
    sender = f"""
        !go.
        +!go <- for (.range(I, 1, {JOBS})) {{ .send(b, achieve, job([I, I])); }};
                .send(b, tell, sent)."""
    counter = f"""
        n(0). !finish.
        +!finish <- .wait(n({JOBS})); .print(done); .wait(3600000).
        +!spin(0).
        +!spin(N) <- !spin(N - 1).
        @[atomic] +!count : n(K) <- -+n(K + 1)."""
    slow = counter + " +!job(_) <- !spin(10); !count."

    def assert_small(self, process, name="b"):
        # Held all at once, the messages alone would take 20 MB more.
        self.assertLess(self.peak_kilobytes_at(f"[{name}] done\n", process), 18_000)

    def test_it_is_slowed_down(self):
        self.assert_small(self.start(a=self.sender, b=self.slow))

    def test_by_an_atomic_receiver_too(self):
        receiver = self.counter + " @[atomic] +!job(_) <- !spin(10); !count."
        self.assert_small(self.start(a=self.sender, b=receiver))

    def test_and_through_a_relay(self):
        relay = "+!job(X) <- .send(c, achieve, job(X))."
        self.assert_small(self.start(a=self.sender, b=relay, c=self.slow), "c")

    def test_two_that_flood_each_other_both_finish(self):
        process = self.start(a=self.sender + self.slow,
                             b=self.sender.replace(".send(b", ".send(a") + self.slow)
        self.assertEqual({process.stdout.readline() for _ in "ab"}, {"[a] done\n", "[b] done\n"})

    def test_a_receiver_that_holds_out_for_the_last_message_gets_it(self):
        for hold in (".wait(sent)", "while (not sent) { true }", "while (not sent) { .wait(5) }"):
            with self.subTest(hold):
                receiver = f"!hold. @[atomic] +!hold <- {hold}. {self.slow}"
                process = self.start("--clock", "virtual", "--until", "59min",
                                     a=self.sender, b=receiver)
                self.assertEqual(self.finish(process), Result(0, "[b] done\n", ""))


class EndlessQuery(LimitTest):
    seeker = f"!go. +!go <- .print(searching); !search. +!search : {ENDLESS_QUERY}."

    def test_other_agents_go_on(self):
        other = "!go. +!go <- .wait(50); .print(alive); .stopMAS(0, 3)."
        for clock in ("real", "virtual"):
            with self.subTest(clock):
                result = self.run_agents("--clock", clock, *NO_QUERY_LIMIT, a=self.seeker, b=other)
                self.assertEqual(result, Result(3, "[a] searching\n[b] alive\n", ""))

    def test_until_ends_the_run(self):
        for clock in ("real", "virtual"):
            with self.subTest(clock):
                result = self.run_agents("--clock", clock, "--until", "300ms", *NO_QUERY_LIMIT,
                                         a=self.seeker)
                self.assertEqual(result, Result(0, "[a] searching\n", ""))

    def test_a_signal_ends_the_run(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name):
                process = self.start(*NO_QUERY_LIMIT, a=self.seeker)
                self.assertEqual(process.stdout.readline(), "[a] searching\n")
                process.send_signal(number)
                self.assertEqual(self.finish(process), Result(128 + number, "", ""))

    def test_its_goal_fails_past_the_limit(self):
        result = self.run_agents("--query-limit", "1e6",
                                 a=self.seeker + " -!search[error(E)] <- .print(E).")
        self.assertEqual(result, Result(0, "[a] searching\n[a] query_limit\n", ""))

    def test_a_query_within_the_limit_is_answered(self):
        result = self.run_agents("--query-limit", "1e6",
                                 a="!go. +!go : .range(I, 1, 1e15) & I > 100000 <- .print(I).")
        self.assertEqual(result, Result(0, "[a] 100001\n", ""))

    def test_a_goal_condition_has_a_limit_of_its_own(self):
        result = self.run_agents(*NO_QUERY_LIMIT,
                                 a=f"!go. +!go <: {ENDLESS_QUERY} <- .print(begun); .stopMAS.")
        self.assertEqual((result.status, result.stdout), (0, "[a] begun\n"))
        self.assertIn("given up after 10000000 inferences", result.stderr)


class Runaways(LimitTest):
    def assert_goal_fails(self, source, error, *flags):
        """The goal `!go` fails with a located error, and both agents are still able to work."""
        result = self.run_agents(
            "--clock", "virtual", *flags,
            a=f"{source} !go. +!report <- .print(alive).",
            b="!go. +!go <- .wait(86400000); .send(a, achieve, report).")
        self.assertRegex(result.stderr, rf"^a\.asl:1:\d+: error: \[a\] .*\(error\({error}\)\)\n")
        self.assertLess(len(result.stderr), 10_000)
        self.assertEqual((result.status, result.stdout), (1, "[a] alive\n"))

    def test_endless_rule_recursion(self):
        self.assert_goal_fails("p(X) :- p(X) & q. +!go <- ?p(1).", "memory_limit")

    def test_endless_rule_recursion_in_last_position(self):
        self.assert_goal_fails("p(X) :- p(X). +!go : p(1).", "(memory|query)_limit")

    def test_endless_rule_recursion_through_a_function(self):
        self.assert_goal_fails("p :- .count(p) > 0. +!go <- ?p.", "(nesting|memory)_limit")

    def test_endless_goal_recursion(self):
        self.assert_goal_fails("+!go <- !go; .print(never).", "memory_limit")

    def test_a_doubling_string(self):
        self.assert_goal_fails('+!go <- !grow("x"). +!grow(S) <- .concat(S, S, T); !grow(T).',
                               "memory_limit")

    def test_a_doubling_list(self):
        self.assert_goal_fails("+!go <- !grow([x]). +!grow(L) <- .concat(L, L, M); !grow(M).",
                               "memory_limit")

    def test_endless_beliefs(self):
        self.assert_goal_fails("+!go <- for (.range(I, 1, 1e15)) { +seen(I) }.", "memory_limit",
                               "--memory-limit", "32MB")

    def test_cyclic_terms(self):
        for use in (".print(X)", "Y = [a | Y]; X = Y", ".length(X, _)", "+kept(X)",
                    ".send(b, tell, got(X))"):
            with self.subTest(use):
                self.assert_goal_fails(f"+!go <- X = [a | X]; {use}.", "cyclic_term")

    def test_a_regular_expression_that_backtracks_without_end(self):
        self.assert_goal_fails(f'+!go <- .replace("{"a" * 64}!b", "(a+)+b", "", _).',
                               "internal_action")


class OversizedSource(LimitTest):
    def assert_refused(self, source, message):
        result = self.run_agents(a=source)
        self.assertEqual((result.status, result.stdout), (2, ""), result.stderr)
        self.assertRegex(result.stderr, rf"^\w+\.asl\b.*: error: .*{message}")
        self.assertLess(len(result.stderr), 20_000)

    def test_an_include_cycle(self):
        self.write("b.asl", '{ include("a.asl") }')
        self.assert_refused('{ include("b.asl") }', "cycle: a.asl -> b.asl -> a.asl")

    def test_includes_that_double(self):
        for level in range(40):
            self.write(f"f{level}.asl", f'{{ include("f{level + 1}.asl") }}\n' * 2)
        self.write("f40.asl", "leaf.")
        self.assert_refused('{ include("f0.asl") }', "10,?000")

    def test_includes_nested_too_deeply(self):
        for level in range(100):
            self.write(f"f{level}.asl", f'{{ include("f{level + 1}.asl") }}')
        self.assert_refused('{ include("f0.asl") }', "64")

    def test_includes_that_are_too_large_together(self):
        self.write("big.asl", "//" + "x" * (12 << 20))
        self.assert_refused('{ include("big.asl") }\n' * 3, "32 Mi?B")

    def test_a_file_that_is_too_large(self):
        self.assert_refused("p.\n" * (6 << 20), "16 Mi?B")

    def test_nesting_past_the_limit(self):
        depth = 100_000
        for name, source in {
            "lists": f"p({'[' * depth}{']' * depth}).",
            "structures": f"{'f(' * depth}x{')' * depth}.",
            "parentheses": f"p :- {'(' * depth}q{')' * depth}.",
            "signs": f"p({'- ' * depth}1).",
            "blocks": f"+!go <- {'if (p) { ' * depth}true{' }' * depth}.",
        }.items():
            with self.subTest(name):
                self.assert_refused(source, "limit of 500")

    def test_nesting_within_the_limit(self):
        nested = "[" * 490 + "]" * 490
        result = self.run_agents(a=f"!go. +!go <- .print({nested}).")
        self.assertEqual(result, Result(0, f"[a] {nested}\n", ""))

    def test_too_many_elif_branches(self):
        self.assert_refused(f"+!go <- if (p) {{ true }}{' elif (p) { true }' * 5000}.", "1,?000")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    tenet = os.path.abspath(sys.argv.pop(1))
    unittest.main()
