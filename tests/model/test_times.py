from etcdlogdoctor.model.times import Span, joined, without


def test_spans_join_where_they_overlap():
    assert joined([Span(5, 9), Span(1, 3), Span(2, 4), Span(6, 7)]) == [(1, 4), (5, 9)]


def test_holes_are_cut_out_of_spans():
    assert without([Span(0, 10), Span(20, 30)], [Span(-5, 1), Span(4, 6), Span(9, 35)]) == [(1, 4), (6, 9)]
