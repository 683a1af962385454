"""`tenet verify`: what it explores, what it merges, and when it will not say."""

from inspecting import InspectorTest
from verifying import EXAMPLES, VerifyTest


class ChoicesTest(VerifyTest):
    def test_mail_from_two_senders_comes_in_either_order_and_from_one_in_its_own(self) -> None:
        paths = self.agents(
            a="!go. +!go <- .send(c, signal, m(1)); .send(c, signal, m(2)).",
            b="!go. +!go <- .send(c, signal, m(3)).",
            c="log([]). @[atomic] +m(N) : log(L) <- -+log([N|L]).")
        self.expect(paths,
                    holds=[f"possibly eventually believes(c, log({log}))"
                           for log in ["[3,2,1]", "[2,3,1]", "[2,1,3]"]]
                    + ["eventually always believes(c, log([_,_,_]))", "eventually done"],
                    violated=["possibly eventually believes(c, log([1,2|_]))"])

    def test_two_messages_can_cross(self) -> None:
        talk = "!go. +!go <- .send({}, tell, hi); if (not hi) {{ +first }}."
        self.expect(self.agents(a=talk.format("b"), b=talk.format("a")),
                    holds=["possibly eventually believes(a, first) & believes(b, first)"])

    def test_two_writers_of_shared_beliefs_can_miss_each_other(self) -> None:
        claim = ("belief wants(Who: atom) shared. !go. +!go : .my_name(Me) <- +wants(Me);"
                 "if (not (wants(X) & X \\== Me)) { +inside }.")
        self.expect(self.agents(a=claim, b=claim),
                    violated=["always not (believes(a, inside) & believes(b, inside))"])

    def test_a_swap_has_one_winner(self) -> None:
        claim = ("belief holder(Who: atom) key none shared. !go."
                 "+!go : .my_name(Me) <- if (.swap(none, holder(Me))) { +inside; -inside;"
                 "-holder(Me) }; !go.")
        self.expect(self.agents(a=claim, b=claim),
                    holds=["always not (believes(a, inside) & believes(b, inside))",
                           "always possibly eventually believes(b, inside)"])

    def test_a_message_does_not_overtake_an_earlier_write(self) -> None:
        paths = self.agents(
            a="belief data(N: int) shared. !go. +!go <- +data(1); .send(b, achieve, read).",
            b="belief data(N: int) shared. +!read <- ?data(1); +read.")
        self.expect(paths, holds=["eventually believes(b, read)", "always not fails(_)"])

    def test_every_draw_and_every_shuffle(self) -> None:
        paths = self.agents(a="!go. +!go <- .random([x, y], S); .shuffle([1,2,3], L); +got(S, L).")
        self.expect(paths,
                    holds=["possibly eventually believes(a, got(y, [3,1,2]))",
                           "possibly eventually believes(a, got(x, [2,1,3]))"],
                    violated=["eventually believes(a, got(x, _))"])

    def test_actions_succeed_fail_and_time_out(self) -> None:
        paths = self.agents(a="""
            action flip(out Side: one_of(heads, tails)) via http(post, coin, "/").
            !go. +!go <- flip(S); +got(S). -!go[error(E)] <- +got(E).""")
        self.expect(paths,
                    holds=[f"possibly eventually believes(a, got({each}))"
                           for each in ["heads", "tails", "action_failed", "outcome_unknown"]]
                    + ["not believes(a, got(_)) until does(a, flip(_))",
                       "eventually believes(a, got(_))"])

    def test_a_service_fails_in_every_way_that_its_connector_can(self) -> None:
        paths = self.agents(a="""
            action fetch via http(get, site, "/").  action store via sql(db, "delete from t").
            !go. +!go <- fetch; store.
            -!go[status(404)] <- +got(missing).  -!go[error(E)] <- +got(E).""")
        self.expect(paths, violated=[f"always not believes(a, got({each}))"
                                     for each in ["missing", "rate_limited", "unreachable", "sql"]],
                    holds=["always not believes(a, got(budget))"])

    def test_chances_and_scripts_say_how_an_action_can_go(self) -> None:
        paths = self.agents(a="""
            action cross ensures over chance 0.1: wet chance 0: fail.
            +!script::weigh(Kg) <- .random([3, 5], Kg).
            !go. +!go <- cross; weigh(Kg); +load(Kg).""")
        self.expect(paths,
                    holds=["always not fails(a)", "possibly eventually believes(a, wet)",
                           "eventually believes(a, load(Kg)) & Kg >= 3"],
                    violated=["eventually believes(a, over)"])

    def test_approvals_go_either_way_again_and_again(self) -> None:
        paths = self.agents(a="""
            action pay via model approval ensures paid chance 0.5: lost.
            !go. +!go <- pay; -paid; -lost; !!go. -!go[error(denied)] <- +denied.""")
        self.expect(paths, holds=["possibly eventually believes(a, denied)",
                                  "possibly always eventually believes(a, lost)",
                                  "believes(a, denied) leads_to done"])

    def test_changes_of_the_environment_may_come_but_need_not(self) -> None:
        paths = self.agents(a="""
            may::believe(rain) :- not covered.  may::forget(rain) :- covered.
            desire cover when rain achieve covered.  +!cover <- +covered.""")
        self.expect(paths,
                    holds=["believes(a, rain) leads_to believes(a, covered)",
                           "possibly eventually desires(a, cover) & intends(a, cover)"],
                    violated=["eventually believes(a, rain)"])

    def test_a_change_can_be_undone_before_it_is_seen_and_its_plans_can_overlap(self) -> None:
        paths = self.agents(a="""may::believe(r). may::forget(r).
                                 +r : not r <- +missed.  +r : in <- +twice.
                                 +r <- +in; .wait(not r); -in.""")
        self.expect(paths, violated=["always not believes(a, missed)",
                                     "always not believes(a, twice)"])
        finding = self.verify(*self.agents(a="may::believe(r). may::forget(r). +r <- +p; -p; +q."))
        self.assertEqual((finding["verdict"], finding["assuming"]),
                         ("holds", ["the environment waits while a is two changes behind"]))

    def test_something_can_come_between_the_choice_of_a_plan_and_its_first_step(self) -> None:
        paths = self.agents(a="may::believe(shut). !go. +!go : not shut <- not shut. +!go.")
        self.expect(paths, violated=["always not fails(a)"])
        paths = self.agents(a="!go. +!go : not m <- .send(self, tell, s). +!go. "
                              "+m : not s <- +first.",
                            b="!go. +!go <- .send(a, tell, m).")
        self.expect(paths, holds=["possibly eventually believes(a, first) & believes(a, s)"])

    def test_agents_come_and_go(self) -> None:
        self.write("child.asl", "!go. +!go <- .df_register(help); .send(a, tell, born).")
        paths = self.agents(a="""!go. +!go <- .create_agent(kid, "child.asl"); .wait(born);
                                 .df_search(help, [kid]); .kill_agent(kid); !!again. +!again.""")
        self.expect(paths, holds=["eventually agent(kid)", "eventually always not agent(kid)",
                                  "always not fails(_)"])

    def test_two_agents_can_end_each_other(self) -> None:
        duel = "!go. +!go <- .kill_agent({}). -!go."
        self.expect(self.agents(a=duel.format("b"), b=duel.format("a")),
                    holds=["possibly eventually not agent(_)"])


class TimeTest(VerifyTest):
    def test_a_shorter_wait_ends_first_and_equal_ones_in_any_order(self) -> None:
        paths = self.agents(a="!go. +!go <- .wait(1s); +up.", b="!go. +!go <- .wait(2s); +up.",
                            c="!go. +!go <- .wait(1s); .wait(1s); +up.")
        first = "not believes({}, up) until believes({}, up)"
        self.expect(paths, holds=[first.format("b", "a")],
                    violated=[first.format("b", "c"), first.format("c", "b")])
        self.expect([*paths, "--slow"], violated=[first.format("b", "a")])

    def test_timers_that_fall_due_together_keep_their_order_only_if_alike(self) -> None:
        first = "not believes(a, y) until believes(a, x)"
        waits = "!p. !q. +!p <- .wait(2s); +x. +!q <- {}; +y."
        self.expect(self.agents(a=waits.format(".wait(2s)")), holds=[first])
        self.expect(self.agents(a=waits.format(".wait(1s); .wait(1s)")), violated=[first])

    def test_an_agent_can_act_before_the_worlds_timer_rings(self) -> None:
        for program in ["belief t shared stale_after 1s. +!go <- +t; .wait(1s); ?t; +seen.",
                        "+!go <- .stopMAS(1s); .wait(1s); +seen.",
                        "+!go <- .kill_agent(a, 1s); .wait(1s); +seen."]:
            self.expect(self.agents(a="!go. " + program),
                        violated=["always not believes(a, seen)", "eventually believes(a, seen)"],
                        holds=["eventually done"])

    def test_an_answer_can_come_between_two_timers(self) -> None:
        paths = self.agents(a="!go. +!go <- ping; .wait(3s); +open; .wait(1s); -open. -!go.",
                            b="!go. +!go <- .wait(10s); +passing; -passing; .wait(1s).")
        self.expect(paths, violated=["always not (believes(a, open) & believes(b, passing))"],
                    holds=["believes(a, open) leads_to not believes(a, open)"])

    def test_a_busy_agent_cannot_stop_the_clock(self) -> None:
        paths = self.agents(a="!go. +!go <- !go.", b="!go. +!go <- .wait(1s); +up.")
        self.expect(paths, holds=["eventually believes(b, up)"],
                    violated=["always not believes(b, up)"])

    def test_beliefs_go_stale(self) -> None:
        sense = "belief t(N: int) stale_after 3s {}. t(1). !go. +!go <- .wait({}); +t(1); !go."
        for shared in ["", "shared"]:
            self.expect(self.agents(a=sense.format(shared, "2s")),
                        holds=["always believes(a, t(1))"])
            self.expect(self.agents(a=sense.format(shared, "4s")),
                        holds=["always eventually not believes(a, t(1))"])

    def test_the_length_of_a_wait_is_kept_if_it_is_asked_for(self) -> None:
        paths = self.agents(a="!go. +!go <- .wait(hi, 9s, Ms); +took(Ms).",
                            b="!go. +!go <- .random([1s, 2s], D); .wait(D); .wait(1s);"
                              ".send(a, tell, hi).")
        self.expect(paths, holds=[f"possibly eventually believes(a, took({ms}))"
                                  for ms in [2000, 3000]])


class PropertyTest(VerifyTest):
    def test_what_comes_and_goes_within_a_cycle_is_seen(self) -> None:
        paths = self.agents(a="+p <- -p[source(_)].  +!f <- .fail.  -!f <- +handled.",
                            b="!go. +!go <- .send(a, tell, p); .send(a, achieve, f).",
                            c="action open via model ensures ajar. !go. +!go <- open; -ajar.")
        self.expect(paths, holds=["eventually believes(a, p)", "eventually intends(a, f)",
                                  "eventually believes(c, ajar)"])

    def test_a_goal_lasts_through_its_tail_call(self) -> None:
        self.expect(self.agents(a="!go. +!go <- +p; !go."),
                    violated=["intends(a, go) leads_to not intends(a, go)"])

    def test_a_rule_is_asked_with_the_values_that_the_formula_has(self) -> None:
        paths = self.agents(a="""checked(1). in(1). unsafe(R) :- not checked(R).
                                 !go. +!go <- +in(2); +checked(2).""")
        self.expect(paths,
                    violated=["always not (believes(a, in(R)) & believes(a, unsafe(R)))",
                              "believes(a, in(R)) leads_to believes(a, unsafe(R))"],
                    holds=["believes(a, in(R)) leads_to not believes(a, unsafe(R))",
                           "always .count(believes(a, in(R)) & believes(a, unsafe(R))) < 2"])

    def test_a_rule_can_ask_who_is_alive(self) -> None:
        paths = self.agents(a="alone :- .all_names([_]).", b="!go. +!go <- .kill_agent(b).")
        self.expect(paths, violated=["always not believes(a, alone)"])

    def test_a_failure_that_another_agent_brings_about_counts(self) -> None:
        paths = self.agents(a="belief off shared. !go. @[while(not off)] +!go <- .wait(2s).",
                            b="belief off shared. !go. +!go <- .wait(1s); +off.")
        self.expect(paths, holds=["eventually fails(a)", "always not fails(b)"])


class MergingTest(VerifyTest):
    def test_ids_counters_and_times_do_not_make_a_cycle_look_new(self) -> None:
        paths = self.agents(
            a="""action ping via model. belief seen(N: int) forget_after 1s.
                 desire d achieve ok deadline 5s.  +!d <- +ok.
                 !go. +!go <- .send(b, askOne, v(_), v(N), 1s); +seen(N); ping; !d; -ok;
                              (.wait(1) |&| .wait(2)); for (f(X)) { -f(X) }; +f(1); +f(2);
                              .send(self, untell, f(3)); .wait(2s); !!go.""",
            b="v(1).")
        finding = self.verify(*paths, "--max-states", "20000")
        self.assertEqual(finding["verdict"], "holds", finding["because"])

    def test_what_a_program_can_see_is_not_merged_away(self) -> None:
        for program, formula in [
            ("!go. +!go <- .intend(go, Id); if (Id < 4) { !!go } else { +seen }.",
             "eventually believes(a, seen)"),
            ("!go. +!go <- .random([0, 1], N); if (N == 0) { +p; +q } else { +q; +p }; !!see."
             "+!see <- .belief(F); +first(F).",
             "(possibly eventually believes(a, first(p))) & possibly eventually "
             "believes(a, first(q))"),
            ("!go. +!go <- .set.create(S); +box(S); .random([1, 2], N); .set.add(S, N); !!see."
             "+!see : box(S) <- .member(X, S); +has(X).",
             "(possibly eventually believes(a, has(1))) & possibly eventually believes(a, has(2))"),
        ]:
            self.expect(self.agents(a=program), holds=[formula])

    def test_artifacts(self) -> None:
        self.write("Counter.asl", "count(0).", "+!inc : count(N) <- -+count(N + 1).")
        self.write("user.asl", "!go. +!go <- inc; +sent.")
        self.write("p.jcm", 'mas p { agent user { instances: 2 focus: w.c }',
                   'workspace w { artifact c: Counter() } }')
        self.expect(["p.jcm"], holds=["eventually believes(user1, count(2))"])


class VerdictTest(VerifyTest):
    def test_a_deadlock_is_not_the_end_of_all_work(self) -> None:
        self.assertEqual(self.verify(*self.agents(a="!go. +!go <- +ok."))["verdict"], "holds")
        stopped = self.agents(a="!go. +!go <- .wait(never).", b="!go. +!go <- .stopMAS.")
        self.assertEqual(self.verify(*stopped)["verdict"], "holds")
        self.assertTrue(self.verify("a.asl")["deadlock"])
        self.expect(["a.asl", "--allow-deadlock"], holds=["eventually deadlock"])

    def test_a_counterexample_is_a_shortest_run_or_a_loop(self) -> None:
        paths = self.agents(a="""!go. +!go <- .random([short, long, again], Way); !Way.
                                 +!long <- +a; +b; +c; +bad.  +!short <- .print(oops); +bad.
                                 +!again <- !!go.""")
        run = self.verify(*paths, "--property", "always not believes(a, bad)")["run"]
        self.assertEqual((run["moves"], run["loop_from"]), (4, None))
        run = self.verify(*paths, "--property", "eventually believes(a, bad)")["run"]
        self.assertIn("starts +!again", [event["text"] for event in run["events"]
                                         if event["move"] >= run["loop_from"]])

    def test_variables_stand_for_every_value(self) -> None:
        paths = self.agents(a="!pay(1). !pay(2). +!pay(1) <- +paid(1). +!pay(2).")
        finding = self.verify(*paths, "--property",
                              "desires(A, pay(N)) leads_to believes(A, paid(N))")
        self.assertEqual(finding["values"], {"A": "a", "N": "2"})

    def test_every_bound_and_every_gap_gives_unknown(self) -> None:
        count = "n(0). !go. +!go : n(N) <- -+n(N + 1); !go."
        for program, flags, reason in [
            (count, ["--max-states", "50"], "50 states"),
            (count, ["--max-depth", "20"], "depth of 20"),
            (count, ["--timeout", "50ms"], "out of time"),
            (count, ["--max-memory", "1MB"], "1 MB"),
            ("r :- r. !go. +!go <- ?r.", [], "does not end"),
            ("!go. +!go <- X = math.random(6); +got(X).", [], "random fraction"),
            ("!go. +!go <- .set_random_seed(1).", [], "random generator"),
            ("got(math.random).", [], "initial belief"),
            ("!go. +!go <- .time(H, _, _); +got(H).", [], "reads the clock"),
            ("action read(out N: int). !go. +!go <- read(N). -!go.", [], "cannot be listed"),
            ("may::believe(p). !go. +!go <- .wait(p, 9s, Ms).", [], "could have any length"),
            ('!go. +!go <- .save_agent("saved.asl").', [], "writes a file"),
        ]:
            with self.subTest(program):
                finding = self.verify(*self.agents(a=program), *flags,
                                      "--property", "always not believes(a, bad)")
                self.assertEqual(finding["verdict"], "unknown")
                self.assertIn(reason, " ".join(finding["because"]))
        self.assertFalse((self.folder / "saved.asl").exists())

    def test_a_violation_counts_even_if_the_search_cannot_end(self) -> None:
        paths = self.agents(a="n(0). !go. +!go : n(N) <- .random(R); if (R > 0.9) { +bad };"
                              "-+n(N + 1); !go.")
        self.expect(paths, violated=["always not believes(a, bad)"])
        self.expect([*paths, "--max-states", "300"],
                    violated=["not believes(a, bad) until believes(a, n(9))"],
                    unknown=["possibly eventually believes(a, bad)"])

    def test_a_mistake_in_the_property_is_named(self) -> None:
        paths = self.agents(a="ok.")
        for formula, complaint in [
            ("always belives(a, ok)", "belives(a,ok) asks no agent"),
            ("always not believes(b, ok)", "b is no agent"),
            ("always believes(a, not ok)", "one literal"),
            ("always (believes(a, ok)", "is not closed"),
            ("believes(a, ok) until", "a formula is missing"),
            ("believes(A, ok) until believes(A, p)", "A must first stand to the left"),
            ("always believes(a, ok) &", "the property:1:"),
            ("always .count(belives(a, ok)) < 1", "belives(a,ok) asks no agent"),
            ("always believes(a, n(N)) & M > 3", "M is compared before it has a value"),
            ("eventually done implies eventually false", "write (eventually A) implies B, or"),
            ("always done | always not done", "whether always takes in what follows |"),
            ("[] <> done", "the operators are always"),
            ("always " * 40 + "true", "over 30 parts"),
        ]:
            with self.subTest(formula):
                result = self.tenet("verify", *paths, "--property", formula)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(complaint, result.stderr)


class CounterexampleInInspectorTest(InspectorTest):
    def test_it_ends_in_the_violation_and_can_be_walked_back(self) -> None:
        self.tenet("verify", str(EXAMPLES / "booking" / "planted.mas2j"), "--record", "found.rec",
                   "--property", "always .count(believes(_, staying(2))) < 2")
        self.inspect("replay", "found.rec")
        guests = ["guest1", "guest2", "guest3"]

        def staying() -> int:
            return sum("staying(2)" in " ".join(self.believed(guest)) for guest in guests)

        end = self.view("status")["last"]
        self.move("seek", step=end)
        self.assertEqual(staying(), 2)
        self.move("seek", step=end - 1)
        self.assertEqual(staying(), 1)
