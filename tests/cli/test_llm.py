"""`via llm`, against a scripted chat endpoint."""

import json

from peers import HANG, HOSTILE, ConnectedTest, Reply, in_turn, literal

RATE = 'action rate(Text: string, out Stars: int) via llm(judge, "Rate: {Text}")'
ASK = 'rate("tea", S); .print(S)'


def says(content, ending="stop", tokens=(20, 10), **message):
    return {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "tiny",
            "choices": [{"index": 0, "finish_reason": ending, "message": {
                "role": "assistant", "refusal": None, **message,
                "content": json.dumps(content) if isinstance(content, dict) else content}}],
            "usage": {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}}


class ModelTest(ConnectedTest):
    def model(self, script, *settings):
        service = self.serve(script)
        self.write("tenet.toml", "[models.judge]", f'url = "{service.url}/v1"', 'model = "tiny"',
                   *settings)
        return service


class Requests(ModelTest):
    def test_out_arguments_and_yields_become_a_strict_schema(self):
        model = self.model(
            in_turn(says({"mood": "good", "why": None,
                          "topic": [{"name": "tea"}, {"name": "cake"}]})),
            'api_key = "sk-0123456789"', "temperature = 0")
        lines = self.run_steps("""
            belief topic(Id: int, Name: atom).
            action read(Id: int, Text: string, out Mood: one_of(good, bad),
                        out Why: optional(string))
                yields topic(Id, _) via llm(judge, "Read {Text}, as in {\\"a\\": 1}.").""",
                               'read(4, "a menu", M, W); .setof(T, topic(4, T), L);'
                               '.print(M, W, L)')
        self.assertEqual(lines, ["goodnone[cake,tea]"])
        [request] = model.requests
        self.assertEqual((request.path, request.headers["Authorization"]),
                         ("/v1/chat/completions", "Bearer sk-0123456789"))
        body = request.json
        system, user = body.pop("messages")
        self.assertEqual(user,
                         {"role": "user", "content": 'Read a menu, as in {"a": 1}.\n\n{"id":4}'})
        self.assertIn('"enum":["good","bad"]', system["content"])

        def closed(**properties):
            return {"type": "object", "properties": properties, "required": list(properties),
                    "additionalProperties": False}

        schema = closed(mood={"type": "string", "enum": ["good", "bad"]},
                        why={"anyOf": [{"type": "string"}, {"type": "null"}]},
                        topic={"type": "array", "items": closed(name={"type": "string"})})
        self.assertEqual(body, {
            "model": "tiny", "temperature": 0, "max_completion_tokens": 4096,
            "response_format": {"type": "json_schema",
                                "json_schema": {"name": "read", "strict": True, "schema": schema}}})

    def test_an_argument_stays_data_in_a_prompt(self):
        model = self.model(in_turn(says({"stars": 1})))
        self.run_steps(RATE + ". action free(P: string, out Stars: int) via llm(judge, P).",
                       f"rate({literal(HOSTILE)}, _)", f"free({literal(HOSTILE)}, _)")
        filled, whole = (request.json["messages"][-1]["content"] for request in model.requests)
        self.assertEqual((json.loads(filled.removeprefix("Rate: ")), whole), (HOSTILE, HOSTILE))

    def test_mind_is_what_is_fresh_and_wanted(self):
        model = self.model(in_turn(says("ok")))
        self.run_steps("""
            belief price(Item: atom, Cents: int) key Item stale_after 1s.
            belief rule(Text: string) shared.
            desire stock(Item) when low(Item) achieve full(Item).
            action think via llm(judge, "{mind}").
            low(tea). rule("a\\nDesires:"). cheap(X) :- price(X, 1).""",
                       "+price(tea, 3); .wait(2s); +price(jam, 4); think",
                       flags=["--clock", "virtual"])
        self.assertEqual(model.requests[0].json["messages"][0]["content"].splitlines(), [
            "Beliefs:", "low(tea)", "price(jam,4)", 'rule("a\\nDesires:")',
            "Desires:", "stock(tea): option", "Intentions:", "!main > !step(0)"])

    def test_mind_keeps_to_its_size(self):
        model = self.model(in_turn(says("ok")), "mind_bytes = 600")
        self.run_steps('action think via llm(judge, "{mind}"). zone(north).',
                       "for (.range(N, 1, 5000)) { +reading(N) }; think")
        mind = model.requests[0].json["messages"][0]["content"]
        self.assertLessEqual(len(mind), 600)
        self.assertRegex(mind, r"reading\(5000\)\nzone\(north\)\n\(49\d\d more left out\)")


class Replies(ModelTest):
    def test_a_misfit_is_sent_back_once_with_the_error(self):
        model = self.model(in_turn(says({"stars": "many"}), says({"stars": 4}),
                                   says('{"stars": '), says("Four!")))
        lines = self.run_steps(RATE + ".", ASK, ASK)
        self.assertEqual(lines[0], "4")
        self.assertRegex(lines[1], "^wrong_type .* does not fit either: the JSON is malformed")
        self.assertEqual(len(model.requests), 4)
        _, _, wrong, correction = model.requests[1].json["messages"]
        self.assertEqual(wrong, {"role": "assistant", "content": '{"stars": "many"}'})
        self.assertIn('Stars of rate must be an integer, but is "many"', correction["content"])

    def test_other_failures_have_kinds_of_their_own_and_are_not_sent_back(self):
        model = self.model(in_turn(
            says(None, refusal="I cannot help."), says("", "content_filter"),
            says('{"stars": 4}', "length"), Reply({"error": {"message": "slow down"}}, 429),
            Reply(b"<html>"), {"choices": []}, Reply({"error": {"message": "bad key"}}, 401), HANG))
        lines = self.run_steps(RATE + " timeout 2s.", *[ASK] * 8)
        self.assertEqual([line.split(" | ")[0] for line in lines],
                         ["refused", "refused", "truncated", "rate_limited"]
                         + ["action_failed"] * 3 + ["timeout"])
        self.assertIn("I cannot help.", lines[0])
        self.assertEqual(len(model.requests), 8)

    def test_a_429_is_retried_when_the_server_says(self):
        model = self.model(in_turn(Reply({}, 429, {"Retry-After": "1"}), says({"stars": 2})))
        self.assertEqual(self.run_steps(RATE + " retry 1.", ASK), ["2"])
        self.assertGreaterEqual(model.requests[1].time - model.requests[0].time, 1)


class Budgets(ModelTest):
    def test_the_default_is_finite(self):
        model = self.model(in_turn(says({"stars": 1}, tokens=(400_000, 0))))
        self.assertEqual(self.kinds(RATE + ".", *[ASK] * 4), ["1", "1", "1", "budget"])
        self.assertEqual(len(model.requests), 3)

    def test_calls_at_once_do_not_overspend_together(self):
        def use_all(request):
            return says({"stars": 1}, tokens=(50, request.json["max_tokens"]))

        model = self.model(use_all, "max_tokens = 200", "budget = { tokens = 1200 }")
        self.run_steps(RATE + ".", 'for (.range(_, 1, 30)) parallel(best_effort) { rate("a", _) }')
        limits = [request.json["max_tokens"] for request in model.requests]
        self.assertEqual((limits[:4], len(limits)), ([200] * 4, 5))
        self.assertLessEqual(sum(limits) + 50 * len(limits), 1200)

    def test_nor_do_they_fail_for_what_others_only_might_spend(self):
        self.model(in_turn(says({"stars": 1})), "budget = { tokens = 6000 }")
        self.assertEqual(
            self.run_steps(RATE + ".", 'for (.range(_, 1, 30)) parallel { rate("a", _) }'), [])

    def test_an_agent_that_waits_for_its_own_budget_holds_up_no_other(self):
        model = self.model(in_turn(HANG, says({"stars": 3})), "agent_budget = { tokens = 5000 }")
        self.write("greedy.asl", RATE + " timeout 1h.", "!a. !a.", '+!a <- rate("a", _).')
        lines = self.run_steps(RATE + ".", '.create_agent(greedy, "greedy.asl"); .wait(1s)', ASK,
                               ".stopMAS")
        self.assertEqual((lines, len(model.requests)), (["3"], 2))

    def test_money_is_counted_for_each_agent_and_for_the_model(self):
        self.model(in_turn(says({"stars": 1}, tokens=(1000, 500))), "input_price = 100",
                   "output_price = 200", "budget = { money = 1.2 }",
                   "agent_budget = { money = 0.65 }")
        self.write("critic.asl", RATE + " cost 0.1.",
                   '+!go[source(S)] <- while (true) { rate("a", _); .print(rated) }.',
                   "-!go[error_msg(M)] <- .print(M); .send(main, tell, done).")
        turns = [f'.create_agent({name}, "critic.asl"); .send({name}, achieve, go); '
                 f".wait(done[source({name})])" for name in "abc"]
        lines = self.run_steps("", *turns)
        self.assertEqual([line[1] for line in lines if line.endswith("rated")], list("aabb"))
        self.assertIn("0.6 of the 0.65 in agent_budget.money of [models.judge] is spent", lines[2])
        self.assertIn("1.2 of the 1.2 in budget.money", lines[-1])

    def test_a_refused_request_is_free_and_a_new_period_starts_afresh(self):
        self.model(in_turn(Reply({}, 500), says({"stars": 1}, tokens=(900, 100))),
                   "budget = { tokens = 1000 }", "budget_hours = 24")
        kinds = self.kinds(RATE + ".", ASK, ASK, ".wait(23h); " + ASK, ".wait(1h); " + ASK,
                           flags=["--clock", "virtual"])
        self.assertEqual(kinds, ["action_failed", "1", "budget", "1"])
