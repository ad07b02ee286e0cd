import itertools

import numpy as np
import pytest
from classical import assert_runs_alike, check_node, node_model, run_node, strings

import sard

TEXTS = strings([["The  quick, brown fox ", ""], ["a,b,,ünï cödé 猫", " x"]])
SHORT = strings(["".join(s) for n in range(5) for s in itertools.product("aBé1 \n", repeat=n)])


def test_concat_broadcasts():
    feeds = {"a": TEXTS.reshape(4, 1), "b": strings(["", "ß", "tail"])}
    assert_runs_alike(node_model("StringConcat", feeds, ""), feeds)


@pytest.mark.parametrize("delimiter", [None, ",", "  ", "ö"])
@pytest.mark.parametrize("maxsplit", [None, 0, 1, 2])
def test_split(delimiter, maxsplit):
    check_node("StringSplit", TEXTS, "", delimiter=delimiter, maxsplit=maxsplit)


@pytest.mark.parametrize("action", ["NONE", "LOWER", "UPPER"])
@pytest.mark.parametrize("is_case_sensitive", [0, 1])
@pytest.mark.parametrize("words", [["École", "the", "THE", "Ⱥɐ", "МИР", "école"], ["the"]])
def test_normalizer(action, is_case_sensitive, words):
    settings = {"case_change_action": action, "is_case_sensitive": is_case_sensitive}
    x, stop_words = strings(words), ["the", "école"]
    check_node("StringNormalizer", x, "", stopwords=stop_words, locale="C.UTF-8", **settings)


def random_pattern(rng, depth=3):
    atoms = r"a B é . \d \W \s [a-é] [^a\d] [[:upper:]1] [\D1] \x61 \x{e9} \141 \Qa\E \n"
    places = r"^ $ \b \B \A \z"
    repetitions = ["", "", "", "*", "+", "?", "*?", "{2}", "{0}", "{1,3}", "{0,2}", "{2,}"]
    parts = []
    for _ in range(rng.integers(1, 3)):
        if depth and rng.random() < 0.5:
            head = rng.choice(["", "?:", "?i:", "?s:", "?m:"])
            options = (random_pattern(rng, depth - 1) for _ in range(rng.integers(1, 4)))
            parts.append(f"({head}{'|'.join(options)}){rng.choice(repetitions)}")
        elif rng.random() < 0.15:
            parts.append(rng.choice(places.split()))
        else:
            parts.append(rng.choice(atoms.split()) + rng.choice(repetitions))
    return "".join(parts)


@pytest.mark.parametrize("seed", range(60))
def test_random_patterns(seed):
    check_node("RegexFullMatch", SHORT, "", pattern=random_pattern(np.random.default_rng(seed)))


@pytest.mark.parametrize(
    "pattern", ["", "(?i)Éb", "(?P<n>a|)B", "[]a]+", "[a-]", "a{,1}|1", "(?i)a(?-i)b"]
)
def test_odd_patterns(pattern):
    check_node("RegexFullMatch", SHORT, "", pattern=pattern)


def test_matching_does_not_backtrack():
    x = strings(["a" * 20000, "a" * 20000 + "b"])
    assert run_node("RegexFullMatch", x, "", pattern="(a*)*(a|aa)+b").tolist() == [False, True]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(a", r"lacks its '\)'"),
        ("a)", "closes no group"),
        ("[a", "ends too early"),
        ("[b-a]", "runs backwards"),
        ("a**", "nothing to repeat"),
        ("a{1001}", "at most 1000"),
        (r"(a)\1", r"no escape \\1"),
        ("(?=a)", "no lookahead"),
        (r"\p{L}", "lacks Unicode classes"),
        ("((a{999}){999}){999}", "more than 100000 steps"),
        pytest.param("(" * 5000, "nest more than", id="deep"),
    ],
)
def test_bad_patterns_are_refused(pattern, message):
    with pytest.raises(sard.Error, match=message):
        run_node("RegexFullMatch", TEXTS, "", pattern=pattern)


@pytest.mark.parametrize("mark", [0, 1])
@pytest.mark.parametrize(
    ("settings", "shortest"),
    [
        ({"tokenexp": "[a-zA-Z0-9_]+"}, 1),
        ({"tokenexp": r"\b\w|\w\w|\S*é"}, 2),
        ({"tokenexp": "nowhere"}, 1),
        ({"tokenexp": "."}, 1),
        ({"separators": [""]}, 1),
        ({"separators": [" +", ","]}, 1),
        ({"separators": ["o", "[ ,]"]}, 2),
    ],
)
def test_tokenizer(mark, settings, shortest):
    common = {"mark": mark, "mincharnum": shortest, "pad_value": "#"}
    check_node("Tokenizer", TEXTS, "com.microsoft", **common, **settings)


def vectorizer(rng, kind=int, **changes):
    grams = [
        rng.permutation(list(itertools.product(range(4), repeat=n)))[: 3 * n] for n in (1, 2, 3)
    ]
    pool = [kind(token) for gram in grams for token in gram.ravel()]
    return {
        "pool_int64s" if kind is int else "pool_strings": pool,
        "ngram_counts": [0, 3, 15],
        "ngram_indexes": rng.permutation(18).tolist(),
        "weights": rng.random(18).tolist(),
        "mode": str(rng.choice(["TF", "IDF", "TFIDF"])),
        "min_gram_length": int(rng.integers(1, 3)),
        "max_gram_length": int(rng.integers(2, 4)),
        "max_skip_count": int(rng.integers(3)),
        **changes,
    }


@pytest.mark.parametrize("seed", range(24))
def test_tf_idf(seed):
    rng, kind = np.random.default_rng(seed), [int, str][seed % 2]
    x = rng.integers(0, 5, [(40,), (3, 30), (2, 0)][seed % 3])
    x = x if kind is int else x.astype(str).astype(object)
    check_node("TfIdfVectorizer", x, "", **vectorizer(rng, kind))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ngram_counts": [0, 3, 14]}, "does not cut the pool into 2-grams"),
        ({"ngram_indexes": [0, 1], "weights": None}, "shorter than the pool"),
        ({"ngram_indexes": [-1] * 18}, "cannot hold -1"),
        ({"pool_int64s": [0] * 42}, "in the pool twice"),
        ({"mode": "IDF", "weights": [1.0]}, "weights must have 18 elements"),
    ],
)
def test_a_bad_pool_is_refused(changes, message):
    settings = vectorizer(np.random.default_rng(0), **changes)
    with pytest.raises(sard.Error, match=message):
        run_node("TfIdfVectorizer", np.arange(4), "", **settings)
