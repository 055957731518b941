"""A classifier's evidence in the terminal."""

from denota.core.terminal import print_table, say
from denota.core.wording import counted, some
from denota.rte.answer import Answer
from denota.rte.classifier.engine import Evidence
from denota.rte.grounding.display import summary

SHOWN_FEATURES = 6
SHOWN_PHOTOS = 3


def show(answer: Answer) -> None:
    evidence = Evidence.model_validate(answer.evidence)
    odds = sorted((answer.probabilities or {}).items(), key=lambda pair: -pair[1])
    say("\nProbabilities: " + ", ".join(f"{label} {value:.2f}" for label, value in odds))
    for pair in evidence.phrase_pairs:
        say(f'\n"{pair.premise.phrase}" against "{pair.hypothesis.phrase}"')
        if evidence.photos:
            say(f"  {summary(pair)}")
        for side in (pair.premise, pair.hypothesis):
            if side.photos:
                say(f"  {side.phrase}: {some((one.key for one in side.photos), SHOWN_PHOTOS)}")
    say("")
    shown, others = evidence.features[:SHOWN_FEATURES], evidence.features[SHOWN_FEATURES:]
    rest = sum(one.weight for one in others)
    print_table(
        ["feature", "value", f"for {answer.label}, against {evidence.runner_up}"],
        [
            ("baseline", "", evidence.baseline),
            *((one.name, one.value, one.weight) for one in shown),
            (counted(len(others), "other feature"), "", float(rest)),
            ("log-odds", "", evidence.baseline + sum(one.weight for one in evidence.features)),
        ],
    )
