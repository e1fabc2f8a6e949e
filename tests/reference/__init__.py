"""Plain, slow engines written from the rules alone. They share no code with the product, which is tested against them.

Each module has a `Game`, made from the resolved settings and the deal as a game record gives them, and
`check_record(record, greedy_seats=())`, which replays a record and raises AssertionError at the first thing wrong.
Its `CUSTOM` holds plain versions of the rules in examples/custom/ and tests/house_rules.py.
"""
