"""What an author may write in a question, and what becomes of it."""

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, strategies as st

from bdlib.book import ask, ask_number, right, wrong
from bdlib.book._questions import without_answer
from bdlib.book._text import spell
from tools.outputs import refresh
from tools.pdf.questions import move_answers_to_end

YES, NO = right("Yes", "SECRET $x^2$"), wrong("No", "SECRET too")
CHOICE = ask("Is it $p$?", NO, YES, predict=True)
NUMBER = ask_number(
    "How much?", answer=np.float64(11 / 18), within=0.005, why="SECRET", mistakes={0.5: "SECRET"}
)


def number(**changes):
    return ask_number("How much?", **{"answer": 0.6, "within": 0.01, "why": "So."} | changes)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: ask("?", YES), "number of options"),
        (lambda: ask("?", NO, wrong("Never", "No.")), "exactly one option must be right, but 0"),
        (lambda: ask("?", YES, right("Surely", "Yes.")), "but 2"),
        (lambda: ask("?", YES, wrong("Yes", "No.")), "same text"),
        (lambda: ask("?", YES, "No"), "each option must be"),
        (lambda: ask("?", YES, NO, predict="no"), "predict"),
        (lambda: ask(" ", YES, NO), "prompt is empty"),
        (lambda: wrong("It costs $5", "No."), "never closed"),
        (lambda: wrong("No", "Use `x."), "never closed"),
        (lambda: wrong("$\frac12$", "No."), "raw string"),
        (lambda: wrong("$\nu$", "No."), "raw string"),
        (lambda: number(answer=np.array([0.6, 0.7])), "answer must be a number"),
        (lambda: number(answer=np.nan), "answer must be a finite"),
        (lambda: number(within=0), "within must be above 0"),
        (lambda: number(mistakes={0.605: "No."}), "the mistake 0.605 is within"),
    ],
)
def test_a_slip_of_the_author_is_named(write, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        write()


def test_the_text_form_follows_the_answer_but_not_its_last_bits():
    assert repr(number(answer=0.6 + 1e-13)) == repr(number()) != repr(number(answer=0.606))


def test_a_readers_text_form_has_the_question_alone():
    assert without_answer(repr(CHOICE)) == "Prediction: Is it $p$?\n(a) No\n(b) Yes"
    assert without_answer(repr(NUMBER)) == "Question: How much?"
    assert without_answer("A table\nAnswer:\n42") == "A table\nAnswer:\n42"


@pytest.mark.parametrize("question", [CHOICE, NUMBER])
def test_the_answer_is_in_attributes_alone_where_search_cannot_quote_it(question):
    page = BeautifulSoup(question._repr_html_(), "html.parser")
    text = "".join(page.find_all(string=True))
    assert "SECRET" in page.select_one("[data-answer]")["data-answer"]
    assert "SECRET" not in text and "0.611" not in text


def test_on_paper_the_answers_come_at_the_end():
    html = f"<article>{CHOICE._repr_html_()}{NUMBER._repr_html_()}<p>The last word.</p></article>"
    article = BeautifulSoup(html, "html.parser").article
    move_answers_to_end(article)
    chapter, answers = str(article).split("The last word.")
    assert "SECRET" not in chapter and "Question 2 · Check" in chapter and r"\(p\)" in chapter
    assert r"\(x^2\)" in answers
    assert [item.b.text for item in article.select(".bd-answers li")] == ["Right: Yes", "Right: 0.611"]


@pytest.mark.parametrize(
    ("tex", "spelt"),
    [
        (r"\tfrac12 + \frac{10}{3}", "1/2 + 10/3"),
        (r"\hat p_i \approx \ln\frac{1-\beta}{\alpha}", "p̂_i ≈ ln (1-β)/α"),
        (r"\mathrm{Beta}(1, 3) \times 5\%", "Beta(1, 3) × 5%"),
        (r"\left(\frac{n}{2}\right)^{M-1}", "(n/2)^(M-1)"),
        (r"2{,}000 \ge \binom{n}{k}", "2,000 ≥ (n choose k)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\frac{a}{b}^2", "(a/b)^2"),
    ],
)
def test_maths_is_spelt_out_for_pages_without_mathjax(tex, spelt):
    assert spell(tex) == spelt


@given(st.lists(st.sampled_from([r"\frac", r"\sqrt", r"\hat", "{", "}", "^", "_", " ", "\\"])))
def test_broken_tex_loses_nothing_that_follows(tokens):
    assert "7" in spell("".join(tokens) + " 7")


def test_a_chapter_stores_the_text_alone_and_folds_the_source(tmp_path):
    sources = ["from bdlib.book import *", "ask_number('Two?', answer=2, why='So.')", "games.call_it()"]
    cells = [nbformat.v4.new_code_cell(source, metadata={"tags": ["remove-input"]}) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "one.ipynb")
    refresh(tmp_path / "one.ipynb")
    for cell in nbformat.read(tmp_path / "one.ipynb", 4).cells[1:]:
        assert list(cell.outputs[0].data) == ["text/plain"]
        assert cell.metadata.jupyter.source_hidden
