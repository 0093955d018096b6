"""Asking a server, with the faults that real ones have, and batch files."""

import json
import random
import time

import pytest
from pydantic import ValidationError

from homes import free_port
from made_course import asked_about, book, completion, listed, lists, right, teacher
from prereq.asking.live import open_requests
from prereq.asking.store import Store
from prereq.asking.trust import Answers
from prereq.core.settings.language_model import LanguageModelSettings
from prereq.learn.language_model import batch_files, connection
from prereq.learn.language_model.client import Client

SMALL = 3000  # a context in which the made courses take several parts


@pytest.fixture
def ask(server, tmp_path):
    """Gives why it stopped, and the lists that a fresh store then has."""

    def ask(course=None, **more):
        course = course or book()
        client = Client(LanguageModelSettings(**{"model": "m", "url": server.url} | more))
        why = client.ask(course, Store(tmp_path))
        answers = Answers(course, Store(tmp_path), "m")
        return answers.warning(why), lists(answers)

    return ask


def texts(server):
    return [body["messages"][0]["content"] for body in server.bodies]


def refusal(message, status=400):
    return status, {"error": {"message": message}}


@pytest.mark.parametrize("course", [book, listed])
def test_it_works_in_parts_and_asks_only_about_what_is_new(ask, server, course):
    assert ask(course(160), context_tokens=SMALL) == (None, right(160))
    assert len(server.bodies) > 1
    server.bodies.clear()
    assert ask(course(180)) == (None, right(180))
    (request,) = texts(server)
    assert asked_about(request) == list(range(160, 180))
    assert "; ".join(right(160)) in request


def test_a_request_has_only_fields_that_every_provider_knows(ask, server):
    ask(options={"temperature": 0})
    assert server.bodies[0].keys() == {"model", "messages", "max_tokens", "temperature"}


def test_cost_grows_no_faster_than_the_course(tmp_path):
    settings = LanguageModelSettings(model="m", context_tokens=SMALL)
    small, large = (open_requests(book(n), Store(tmp_path), settings, False) for n in (1000, 2000))
    assert sum(one.tokens_in for one in large) < 2.2 * sum(one.tokens_in for one in small)
    assert max(one.tokens_in + one.tokens_out for one in large) < SMALL


def test_a_busy_server_is_asked_again(ask, server):
    server.answer = lambda *asked: (429, {}) if len(server.bodies) % 2 else server.teacher(*asked)
    assert ask() == (None, right())


def test_an_outage_keeps_what_was_answered_and_the_next_run_asks_the_rest(ask, server):
    server.answer = lambda *asked: refusal("Loading", 503) if len(server.bodies) > 1 else server.teacher(*asked)
    why, found = ask(context_tokens=SMALL)
    assert 0 < len(found) < 100 and "503: Loading" in why
    server.answer, server.bodies[:] = server.teacher, []
    assert ask() == (None, right())
    assert sum(len(asked_about(text)) for text in texts(server)) == 100 - len(found)


def test_no_server_is_no_error(ask, monkeypatch):
    monkeypatch.setattr(connection, "_RETRIES", 0)
    why, found = ask(url=f"http://127.0.0.1:{free_port()}/v1")
    assert found == {} and "ConnectError" in why


def test_a_refusal_is_shown_and_not_taken_for_a_long_request(ask, server):
    server.answer = lambda *_: refusal("Unknown field: top_q")
    assert "400: Unknown field: top_q" in ask()[0]
    assert len(server.bodies) == 1


@pytest.mark.parametrize(
    ("message", "fields"),
    [
        ("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", {"max_completion_tokens"}),
        ("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]", set()),
        ("max_tokens is too large: 30000. This model supports at most 4096 completion tokens", set()),
    ],
)
def test_a_refused_cap_is_given_another_way(ask, server, message, fields):
    server.answer = lambda text, body: refusal(message) if "max_tokens" in body else server.teacher(text, body)
    assert ask() == (None, right())
    assert server.bodies[-1].keys() - {"model", "messages"} == fields


def test_a_small_context_gets_smaller_parts(ask, server):
    too_long = refusal("'max_tokens' is too large. This model's maximum context length is 2048 tokens")
    server.answer = lambda text, body: (
        too_long if len(text) / 4 + body["max_tokens"] > 2048 else server.teacher(text, 0)
    )
    assert ask() == (None, right())


def test_answers_to_a_prompt_whose_front_was_cut_are_not_kept(ask, server):
    def ollama(text, _):
        seen = text[-3 * 1024 :]
        return 200, completion(teacher(seen) if "BEGIN" in seen else teacher(seen, lambda n: "idea 0"), seen)

    server.answer = ollama
    assert ask(listed(200)) == (None, right(200))


def test_a_server_that_counts_no_cached_tokens_is_believed(ask, server):
    server.answer = lambda text, _: (200, completion(teacher(text), text[-90:]))
    assert ask() == (None, right())


@pytest.mark.parametrize("course", [book, listed])
def test_a_reply_that_is_cut_short_is_continued(ask, server, course):
    server.answer = lambda text, _: (200, completion(teacher(text)[:800], text, "length"))
    assert ask(course()) == (None, right())


def test_reasoning_never_loses_room(ask, server):
    def reasoner(text, body):
        if body["max_tokens"] < 5000 + 150 * len(asked_about(text)):
            return 200, completion("<think>Idea 3 <- idea 9, or", text, "length")
        return server.teacher(text, body)

    server.answer = reasoner
    assert ask(context_tokens=16_384) == (None, right())
    assert min(body["max_tokens"] for body in server.bodies) > 14_000


@pytest.mark.parametrize(
    "wrap",
    [
        lambda reply: f"<think>{{Idea 3 <- idea 9\nEND}}</think>{reply}",
        lambda reply: f"Idea 3 <- idea 9\n</think>\n\n{reply}",
        lambda reply: f"<thought>Idea 3 <- idea 9</thought>{reply}",
        lambda reply: [{"type": "thinking", "text": "Idea 3 <- idea 9"}, {"type": "text", "text": reply}],
    ],
)
def test_reasoning_is_no_part_of_the_reply(ask, server, wrap):
    server.answer = lambda text, _: (200, completion(wrap(teacher(text)), text))
    assert ask() == (None, right())


@pytest.mark.parametrize("reply", [b"<html>", {}, {"choices": 3}, completion(None), completion("Ideas are fun.\n" * 9)])
def test_nonsense_is_not_kept_and_ends_the_asking(ask, server, reply):
    server.answer = lambda *_: (200, reply)
    why, found = ask()
    assert found == {} and "set aside" in why and "does not keep the form" in why
    assert len(server.bodies) == 3


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (lambda text: teacher(text, lambda n: f"idea {n + 10}"), "taught before"),
        (lambda text: teacher(text, lambda n: f"idea {random.Random(n).randrange(100)}"), "taught before"),
        (lambda text: teacher(text, lambda n: ""), "neither empty"),
        (lambda text: teacher(text, lambda n: f"idea {n - 1}"), "just the line above"),
        (lambda text: teacher(text).replace("Idea", "Unicorn"), "in the material"),
        (lambda text: teacher(text).replace("\nIdea", "\nLet me think\nOr not\nIdea"), "in the form"),
        (lambda text: teacher(text.partition("Idea 5;")[0]), "surest proposals"),
    ],
)
def test_a_weak_model_is_set_aside_whole_and_asked_no_more(ask, server, reply, fault):
    server.answer = lambda text, _: (200, completion(reply(text), text))
    for _ in range(2):
        why, found = ask()
        assert found == {} and "m is set aside" in why and fault in why
    assert len(server.bodies) == 1


@pytest.mark.parametrize("options", [{}, {"max_completion_tokens": 4000}, {"n": 3}])
def test_the_budget_holds_when_every_reply_is_as_long_as_it_may_be(ask, server, options):
    def spendthrift(text, body):
        cap = body.get("max_tokens") or body["max_completion_tokens"]
        billed.append(len(text) // 4 + cap * body.get("n", 1))
        return 200, completion(teacher(text)) | {"usage": {"total_tokens": billed[-1]}}

    billed, server.answer = [], spendthrift
    why, found = ask(listed(400), max_tokens=15_000, context_tokens=SMALL, options=options)
    assert found and "budget" in why and sum(billed) <= 15_000


def test_a_request_that_times_out_counts_against_the_budget(ask, server):
    server.answer = lambda *asked: time.sleep(0.3) or server.teacher(*asked)
    assert "budget" in ask(max_tokens=50_000, timeout_seconds=0.1)[0]
    assert sum(len(body["messages"][0]["content"]) // 4 + body["max_tokens"] for body in server.bodies) <= 50_000


def test_nothing_is_taken_from_the_environment_but_its_own_key(ask, server, proxy, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "CUSTOM_HEADERS"):
        monkeypatch.setenv(f"OPENAI_{name}", "X-Secret: for-others")
    ask(book(20))
    monkeypatch.setenv("PREREQ_LANGUAGE_MODEL_KEY", "s3cret")
    server.answer = lambda *_: refusal("Bad key s3cret", 401)
    assert "Bad key [key]" in ask()[0]
    assert [headers["Authorization"] for headers in server.headers] == [None, "Bearer s3cret"]
    assert proxy.bodies == [] and "for-others" not in "".join(map(str, server.headers))
    with pytest.raises(ValidationError):
        LanguageModelSettings(model="m", url="https://user:s3cret@example.org/v1")


def test_a_proxy_in_the_settings_is_used(ask, server, proxy):
    assert ask(proxy=proxy.url.removesuffix("/v1")) == (None, right())
    assert (len(proxy.bodies), len(server.bodies)) == (1, 0)


def test_a_batch_keeps_its_good_lines_and_says_what_is_wrong_with_the_others(tmp_path):
    settings, course = LanguageModelSettings(model="m", context_tokens=2048), book(200)
    store, file = Store(tmp_path / "answers"), tmp_path / "batch.jsonl"
    for request in (requests := open_requests(course, store, settings, False)):
        store.remember(request)
    batch_files.write(requests, settings, file)
    lines = list(map(json.loads, file.read_text().splitlines()))
    assert {(line["method"], line["url"], *line["body"]) for line in lines} == {
        ("POST", "/v1/chat/completions", "model", "messages")
    }
    texts = {line["custom_id"]: line["body"]["messages"][0]["content"] for line in lines}
    results = [{"custom_id": id, "response": {"body": completion(teacher(text), text)}} for id, text in texts.items()]
    odd = [
        {"custom_id": requests[0].code, "error": {"code": "batch_expired", "message": "It expired."}},
        {
            "custom_id": requests[0].code,
            "response": {"status_code": 400, "body": {"error": {"message": "No such model"}}},
        },
        results[0] | {"custom_id": "../x"},
        lines[0],
        [1],
    ]
    text = "\r\n".join(map(json.dumps, [*odd, *reversed(results)]))
    file.write_text(f"{text}\n{json.dumps(results[0])[:50]}", encoding="utf-8-sig")

    replies, faults = batch_files.read(file, Store(store.folder), "other", lambda _: course)
    assert replies == [] and "language_model.model is other" in faults[5]
    _, faults = batch_files.read(file, Store(store.folder), "m", lambda _: course)
    causes = ["It expired.", "No such model", "no request", "file of requests", "not a batch result", "cut short"]
    assert [cause in fault for cause, fault in zip(causes, faults, strict=True)] == [True] * 6
    assert lists(Answers(course, Store(store.folder), "m")) == right(200)
