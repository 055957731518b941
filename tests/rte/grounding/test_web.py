from denota.rte.grounding.similarity import phrase_similarity
from denota.rte.grounding.web import WebPhotos


def test_phrases_are_grounded_with_no_pool(site):
    site.total, web = 3, WebPhotos()
    alike = phrase_similarity("red ball", "ball", web)
    unlike = phrase_similarity("red ball", "grass", web)
    assert alike.scores.max_mean > 0.6 > unlike.scores.max_mean
    assert (alike.related, alike.scores.entails) == (None, None)
    assert "No threshold has been fitted" in alike.note
    assert phrase_similarity("red ball", "ball", web, threshold=0.6).related
    assert "by someone" in alike.premise.photos[0].credit
    assert phrase_similarity("ball", "nothing", web).scores is None
