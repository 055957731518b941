import pandas as pd
import pytest
from scipy import stats

from denota.analysis import read_judgements, similarity
from denota.core import read_vectors
from denota.core.errors import InputError
from denota.core.space import unit_rows


def test_similarity_sets_are_scored_as_scipy_scores_them(data):
    space, folder = (
        read_vectors(data / "lexical/vectors/spacy_lg_wide.npz"),
        data / "lexical/benchmarks",
    )
    sizes = {
        read_judgements(file).name: len(read_judgements(file).pairs) for file in folder.iterdir()
    }
    assert (sizes["men-3k"], sizes["simlex-999"], sizes["wordsim353-full"]) == (3000, 999, 353)

    def vector(text):
        return unit_rows(sum(unit_rows(space[word]) for word in text.split()))

    for name, separator in (("men-3k.txt", " "), ("ml2010_test.jn.txt", "|||")):
        rows = [line.split(separator) for line in (folder / name).read_text().splitlines()]
        rows = [row for row in rows if all(word in space for word in " ".join(row[:2]).split())]
        expected = stats.spearmanr(
            [vector(a) @ vector(b) for a, b, _ in rows], [float(r[2]) for r in rows]
        )
        (score,) = similarity(space, folder / name, bootstrap=100).results
        assert score.low < score.r == pytest.approx(expected.statistic, abs=1e-4)
        assert score.n == len({(a, b) for a, b, _ in rows})


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 7.5\nsun moon 6\n",
        "Word 1;Word 2;Human (mean)\r\ncat;dog;7,5\r\n\r\nsun;moon;6\r\n",
        "word1\tword2\tPOS\tSimLex999\tSD\ncat\tdog\tN\t7.5\t1\nsun\tmoon\tN\t6\t2\n",
        "cat|||dog|||7.5\nsun ||| moon ||| 6\n",
        "cat;;;dog;;;7,5\nsun;;;moon;;;6\n",
        "cat,dog,7.5\nsun,moon,6\nTotal,,13.5\n",
        ",a,b,sim\n0,cat,dog,7.5\n1,sun,moon,6\n",
    ],
)
def test_similarity_sets_are_read_as_they_are_published(tmp_path, text):
    (tmp_path / "set.txt").write_text(text)
    judged = read_judgements(tmp_path / "set.txt")
    assert (judged.pairs, judged.scores.tolist()) == ([("cat", "dog"), ("sun", "moon")], [7.5, 6])


def test_capitals_and_words_such_as_mean_are_kept(tmp_path):
    (tmp_path / "set.txt").write_text("WHO UN 2\nIT US 4\nMEAN AVERAGE 3\n")
    pairs = [("WHO", "UN"), ("IT", "US"), ("MEAN", "AVERAGE")]
    assert read_judgements(tmp_path / "set.txt").pairs == pairs


def test_a_set_that_the_space_does_not_cover_is_named(toy, tmp_path, catalog, denota):
    catalog.save(toy[1])
    (tmp_path / "set.txt").write_text("cat dog 7.5\nw1 w2 6\n")
    assert "covers 1 of 2 pairs" in denota("similarity", "good", "--set", "set.txt", code=2).stderr


def test_a_third_column_of_text_is_not_taken_for_a_word(tmp_path):
    path, rows = tmp_path / "set.csv", "animal,cat,dog,7.5\nsky,sun,moon,6\n"
    path.write_text("category,cue,target,rating\n" + rows)
    with pytest.raises(InputError, match='Name the pair "word1" and "word2"'):
        read_judgements(path)
    path.write_text("category,word1,word2,rating\n" + rows)
    assert read_judgements(path).pairs == [("cat", "dog"), ("sun", "moon")]


def test_a_bad_first_score_is_refused_like_any_other(tmp_path):
    (tmp_path / "set.txt").write_text("old\tnew\t#WERT!\ncat\tdog\t7.5\nsun\tmoon\t6\n")
    with pytest.raises(InputError, match='row 1, column 3: expected a number, found "#WERT!"'):
        read_judgements(tmp_path / "set.txt")


@pytest.mark.parametrize("score", ["", "NaN", "-99", "999"])
def test_a_pair_without_a_score_is_left_out_and_named(tmp_path, score):
    rows = "".join(f"a{n},b{n},{n}.5\n" for n in range(9))
    (tmp_path / "set.csv").write_text(f"word1,word2,score\nold,new,{score}\n{rows}")
    judged = read_judgements(tmp_path / "set.csv", missing=[-99, 999])
    assert (judged.pairs[0], judged.scores.tolist()) == (("a0", "b0"), [n + 0.5 for n in range(9)])
    assert judged.notes[-1] == "set.csv: left out, as they have no score: old/new."


def test_options_are_checked(toy):
    with pytest.raises(InputError, match="bootstrap"):
        similarity(toy[1], [], bootstrap=-1)


def test_a_pandas_table_serves_as_a_set(toy):
    good = toy[1]
    units = unit_rows(good.vectors)
    pairs = pd.DataFrame({"word1": "w0", "word2": good.keys[1:], "score": units[1:] @ units[0]})
    assert similarity(good, pairs, bootstrap=0).results[0].r == pytest.approx(1)
