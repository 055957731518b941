import numpy as np
import pytest
from scipy.stats import pearsonr, zscore

from denota.rte.grounding.denotation import MIN_PHOTOS, Denotation, caption, features, fitted


def true_of(photos, size=MIN_PHOTOS):
    """Cosines on SigLIP's scale, high for these photos."""
    cosines = np.random.default_rng(photos[0] + len(photos)).normal(-0.03, 0.02, size)
    cosines[photos] += 0.12
    return Denotation(cosines.astype(np.float32), np.argsort(-cosines)[:10])


def test_the_features_follow_their_definitions():
    dog, animal = true_of(range(10)), true_of(range(60))
    found = features(dog, animal)
    gain = np.mean([animal.cosines[row] - dog.cosines[row] for row in range(10)])
    assert found[
        "how much better the hypothesis fits the premise's ten best photos"
    ] == pytest.approx(gain, abs=1e-6)
    z = zscore(animal.cosines)[:10].mean()
    assert found["how well the hypothesis fits the premise's ten best photos"] == pytest.approx(
        z, abs=1e-3
    )
    r = pearsonr(dog.cosines, animal.cosines).statistic
    assert found["agreement on which photos fit"] == pytest.approx(r, abs=1e-3)
    assert found["overlap between each side's ten best photos"] == pytest.approx(
        np.mean(animal.best < 10)
    )
    tenth = np.sort(dog.cosines)[-100:].mean()
    assert found["the premise's cosine to its own best tenth of the pool"] == pytest.approx(
        tenth, abs=1e-6
    )


def test_a_narrow_phrase_entails_the_wide_one_more_than_the_reverse_or_another():
    dog, animal, car = true_of(range(10)), true_of(range(60)), true_of(range(100, 110))
    for measure in (fitted().entails, fitted().probability):
        assert measure(dog, animal) > max(measure(animal, dog), measure(dog, car))
    assert fitted().entails(dog, dog) == 1


def test_a_small_pool_gives_a_plain_share_and_no_probability():
    dog, animal = (true_of(range(count), MIN_PHOTOS - 1) for count in (10, 60))
    assert fitted().probability(dog, animal) is None
    share = animal.cosines[:10].mean() / dog.cosines[:10].mean()
    assert fitted().entails(dog, animal) == pytest.approx(min(share, 1))
    assert fitted().entails(dog, true_of(range(100, 110), MIN_PHOTOS - 1)) == 0


@pytest.mark.parametrize(
    "text", ["an old man", "a dog", "the dog", "dogs", "running", "two men play a game"]
)
def test_a_bare_noun_gains_an_article(text):
    assert caption(text.removeprefix("an ").removeprefix("a ")) == f"a photo of {text}."
