"""A classifier's evidence, or the photos of an answer's bridges, in the terminal."""

from denota.core.terminal import print_table, say
from denota.core.wording import counted, some
from denota.rte.answer import Answer
from denota.rte.classifier.evidence import Evidence
from denota.rte.grounding.display import summary
from denota.rte.grounding.similarity import Comparison

SHOWN_FEATURES = 6
SHOWN_PHOTOS = 3


def show(answer: Answer) -> None:
    for bridge in answer.bridges:
        if bridge.photos:
            _show_pair(Comparison.model_validate(bridge.photos), True)
    if answer.evidence:
        _show_evidence(answer, Evidence.model_validate(answer.evidence))


def _show_pair(pair: Comparison, has_pool: bool) -> None:
    say(f'\n"{pair.premise.phrase}" against "{pair.hypothesis.phrase}"')
    if has_pool:
        say(f"  {summary(pair)}")
    for side in (pair.premise, pair.hypothesis):
        if side.photos:
            say(f"  {side.phrase}: {some((one.key for one in side.photos), SHOWN_PHOTOS)}")


def _show_evidence(answer: Answer, evidence: Evidence) -> None:
    odds = sorted((answer.probabilities or {}).items(), key=lambda pair: -pair[1])
    say("\nProbabilities: " + ", ".join(f"{label} {value:.2f}" for label, value in odds))
    for pair in evidence.phrase_pairs:
        _show_pair(pair, bool(evidence.photos))
    say("")
    shown, others = evidence.features[:SHOWN_FEATURES], evidence.features[SHOWN_FEATURES:]
    rest = (counted(len(others), "other feature"), "", sum(one.weight for one in others))
    print_table(
        ["feature", "value", f"for {answer.label}, against {evidence.runner_up}"],
        [
            ("baseline", "", evidence.baseline),
            *((one.name, one.value, one.weight) for one in shown),
            *([rest] if others else []),
            ("log-odds", "", evidence.baseline + sum(one.weight for one in evidence.features)),
        ],
    )
