from denota.rte.grounding.similarity import phrase_similarity
from denota.rte.grounding.web import WebPhotos


def test_phrases_are_grounded_with_no_pool(site):
    site.total, web = 3, WebPhotos()
    alike = phrase_similarity("red ball", "ball", web)
    unlike = phrase_similarity("red ball", "grass", web)
    assert (alike.related, unlike.related) == (True, False)
    assert "by someone" in alike.premise.photos[0].credit
    assert phrase_similarity("ball", "nothing", web).scores is None
