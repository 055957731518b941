import asyncio
import json
from contextlib import closing

import httpx

from denota.core.access import Access
from denota.core.errors import BusyError
from denota.rte import Problem
from denota.rte.engines.choice import Choice
from denota.rte.serving.service import Service
from denota.rte.settings import EntailmentSettings

BODY = {"premises": ["A poodle is running."], "hypothesis": "A dog is running."}
PROBLEM = Problem(("A poodle is running.",), "A dog is running.")


def test_one_problem_a_batch_and_refusals_over_http(serve):
    url = serve("--only", "entailment").url

    def post(**body):
        return httpx.post(f"{url}/v1/entailment", json=body, timeout=300)

    answer = post(**BODY).json()
    assert (answer["label"], answer["decided_by"]) == ("entailment", "proof")
    assert answer["axioms"][0]["words"] == ["poodle", "dog"]

    problems = [BODY | {"id": "a"}, {"premises": ["A dog runs."]}, BODY | {"hypothesis": "犬"}]
    first, empty, foreign = post(problems=problems).json()["answers"]
    assert first == answer | {"id": "a"}
    assert empty == {"id": None, "error": "The hypothesis is empty.", "status": 422}
    assert foreign["decided_by"] == "no_parse"
    malformed, *others, good = post(problems=[{"id": 2, "premises": 5}, None, "x", BODY]).json()[
        "answers"
    ]
    assert (malformed["id"], [one["status"] for one in (malformed, *others)]) == (2, [422] * 3)
    assert good["label"] == "entailment"

    assert post(**BODY | {"hypothesis": " "}).status_code == 422
    assert post(**BODY | {"hypothesis": "dog " * 101}).status_code == 413
    assert post(**BODY | {"premises": ["A dog runs."] * 33}).status_code == 413
    assert post(**BODY, engine="oracle").status_code == 422
    assert post(**BODY, problems=problems).status_code == 422
    assert post(premises=BODY["premises"]).status_code == 422


def test_a_full_queue_is_busy_and_then_empties():
    async def ask(service):
        calls = (service.answer_all([PROBLEM, PROBLEM], Choice()) for _ in range(2))
        both = await asyncio.gather(*calls, return_exceptions=True)
        return *both, await service.answer_all([PROBLEM] * 3, Choice())

    settings = EntailmentSettings(entailment_queue=3, entailment_workers=1)
    with closing(Service(settings, Access())) as service:
        admitted, refused, later = asyncio.run(ask(service))
    assert isinstance(refused, BusyError)
    assert [json.loads(one)["label"] for one in admitted + later] == ["entailment"] * 5
